// Draws the screen of a headless xterm as SVG, each character at its own cell so that no font can bend a border.
const CELL = { width: 8.4, height: 17 };
const MARGIN = 14;
const SECONDS = 3;

export const THEMES = {
  dark: { background: '#16181d', text: '#d8dce4', 1: '#f47067', 2: '#6bc46d', 5: '#dc9cf5', 6: '#56d4dd' },
  light: { background: '#ffffff', text: '#1f2328', 1: '#cd3131', 2: '#00a000', 5: '#bc05bc', 6: '#0598bc' },
};

// The arms that each box-drawing character has.
const ARMS = { '─━': 'lr', '│┃': 'ud', '┌┏': 'rd', '┐┓': 'ld', '└┗': 'ru', '┘┛': 'lu' };
const BLOCKS = '▏▎▍▌▋▊▉█';

const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const round = (number) => Number(number.toFixed(2));

function cellsOf(terminal, theme) {
  const { active } = terminal.buffer;
  return Array.from({ length: terminal.rows * terminal.cols }, (_, place) => {
    const [row, column] = [Math.floor(place / terminal.cols), place % terminal.cols];
    const cell = active.getLine(active.viewportY + row).getCell(column);
    const colour = (cell.isFgPalette() && theme[cell.getFgColor()]) || theme.text;
    const [x, y] = [MARGIN + column * CELL.width, MARGIN + row * CELL.height];
    return { character: cell.getChars(), x, y, colour, opacity: cell.isDim() ? 0.58 : 1, isBold: cell.isBold() };
  }).filter(({ character }) => character.trim() !== '');
}

/** The attributes that cells can share, and this cell's own part. */
function shapeOf({ character, x, y, colour, opacity, isBold }) {
  const [pair, arms] = Object.entries(ARMS).find(([characters]) => characters.includes(character)) ?? [];
  if (arms) {
    const reach = {
      l: `h${-CELL.width / 2}`,
      r: `h${CELL.width / 2}`,
      u: `v${-CELL.height / 2}`,
      d: `v${CELL.height / 2}`,
    };
    const path = [...arms].map((arm) => `M${round(x + CELL.width / 2)} ${y + CELL.height / 2}${reach[arm]}`).join('');
    return { style: `stroke="${colour}" opacity="${opacity}" stroke-width="${pair[1] === character ? 2 : 1}"`, path };
  }
  if (BLOCKS.includes(character)) {
    const width = round((CELL.width * (BLOCKS.indexOf(character) + 1)) / 8);
    return { style: `fill="${colour}"`, path: `M${round(x)} ${y + 3}h${width}v${CELL.height - 6}h${-width}z` };
  }
  const style = `fill="${colour}" opacity="${opacity}"${isBold ? ' font-weight="bold"' : ''}`;
  return { style, text: `<text x="${round(x)}" y="${y + 13}">${escaped(character)}</text>` };
}

/** The screen as it is now. */
export function frameOf(terminal, theme) {
  const groups = new Map();
  for (const { style, path = '', text = '' } of cellsOf(terminal, theme).map(shapeOf)) {
    const group = groups.get(style) ?? { path: '', text: '' };
    groups.set(style, { path: group.path + path, text: group.text + text });
  }
  return [...groups]
    .map(([style, { path, text }]) => `<g ${style}>${path && `<path d="${path}"/>`}${text}</g>`)
    .join('\n');
}

/** One frame stands still. Several take turns, and a viewer that cannot animate shows the first. */
export function terminalSvg(terminal, theme, frames) {
  const turn = `@keyframes turn{0%{opacity:1}${round(100 / frames.length)}%,to{opacity:0}}`;
  const inTurn = (frame, place) =>
    `<g opacity="${Number(place === 0)}" style="animation:turn ${frames.length * SECONDS}s ${place * SECONDS}s step-end infinite">${frame}</g>`;
  const [width, height] = [round(terminal.cols * CELL.width + 2 * MARGIN), terminal.rows * CELL.height + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-size="14" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace">`,
    `<rect width="100%" height="100%" rx="8" fill="${theme.background}"/>`,
    ...(frames.length > 1 ? [`<style>${turn}</style>`, ...frames.map(inTurn)] : frames),
    '</svg>\n',
  ].join('\n');
}
