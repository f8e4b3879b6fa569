import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';

export function grouped(number) {
  return Math.round(number).toLocaleString('en-US');
}

export function machineLine() {
  const processor = `${availableParallelism()} × ${cpus()[0]?.model.trim() ?? 'unknown CPU'}`;
  return `${type()} ${machine()}, ${processor}, ${grouped(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
}

export function cost({ milliseconds, megabytes }) {
  const time = `${milliseconds < 100 ? milliseconds.toFixed(1) : grouped(milliseconds)} ms`;
  return megabytes ? `${time}, ${grouped(megabytes)} MB` : time;
}

export function ratio(a, b) {
  return `${(a.milliseconds / b.milliseconds).toFixed(2)}×`;
}

export function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(heads), `|${'---|'.repeat(heads.length)}`, ...rows.map(line)].join('\n');
}

/** Each row has the `work`, what it is measured `beside`, and the cost of both. */
export function comparison(rows) {
  const cells = ({ work, ours, beside, theirs }) => {
    const verdict =
      ours.milliseconds < theirs.milliseconds ? `${ratio(theirs, ours)} faster` : `${ratio(ours, theirs)} as long`;
    return [work, cost(ours), beside, cost(theirs), verdict];
  };
  return table(['Work', 'discover', 'Beside', 'That takes', 'Ratio'], rows.map(cells));
}
