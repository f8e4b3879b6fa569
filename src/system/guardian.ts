// A process of its own that ends what we started, since nothing of ours runs after a SIGKILL.

/** Every process that a guarded program starts inherits this variable, whatever group or session it moves to. */
export const MARK_VARIABLE = 'DISCOVER_PROCESS';

/**
 * It reads lines of `watch MARK [PID]` and `end MARK`, answers the second with the mark, and ends all at the end of its
 * input. A family is the program's group, what bears its mark, and their descendants. Each is frozen before any is
 * killed, so that none can start another meanwhile. No process older than the guardian is looked into.
 */
export const GUARDIAN = String.raw`
const fs = require('node:fs');
const { spawnSync } = require('node:child_process');
const read = (pid, name) => { try { return fs.readFileSync('/proc/' + pid + '/' + name, 'latin1'); } catch { return ''; } };
const send = (pid, signal) => { try { process.kill(pid, signal); } catch {} };
const rowOf = (pid) => {
  const fields = read(pid, 'stat').replace(/^[^]*\) /, '').split(' ');
  return { pid: +pid, parent: +fields[1], group: +fields[2], born: +fields[19] };
};
const { born } = rowOf(process.pid);
const table = () => process.platform === 'linux'
  ? fs.readdirSync('/proc').filter(Number).map(rowOf).filter((row) => row.born >= born)
  : String(spawnSync('/bin/ps', ['-axo', 'pid=,ppid=,pgid=']).stdout).trim().split('\n').map((line) => {
      const [pid, parent, group] = line.trim().split(/ +/).map(Number);
      return { pid, parent, group };
    });
const watched = new Map();
function end(mark) {
  const leader = watched.get(mark);
  watched.delete(mark);
  if (process.platform === 'win32') return leader && spawnSync('taskkill', ['/T', '/F', '/PID', String(leader)]);
  const family = new Set();
  for (let known = -1; known < family.size; ) {
    known = family.size;
    for (const { pid, parent, group } of table()) {
      if (family.has(pid)) continue;
      if (group !== leader && !family.has(parent) && !read(pid, 'environ').includes('${MARK_VARIABLE}=' + mark)) continue;
      family.add(pid);
      send(pid, 'SIGSTOP');
    }
  }
  for (const pid of family) send(pid, 'SIGKILL');
}
process.stdout.on('error', () => {});
require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => {
    const [word, mark, pid] = line.split(' ');
    if (word === 'watch') return watched.set(mark, pid && +pid);
    end(mark);
    process.stdout.write(mark + '\n');
  })
  .on('close', () => [...watched.keys()].forEach(end));
`;
