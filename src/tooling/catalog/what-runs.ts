// What a hook or server runs, told without anything that may be a secret.
import { present } from '../../text/lists.ts';
import { textAt, textsAt } from '../../text/loose-data.ts';

const INTERPRETER = /^((ba|z)?sh|node|bun|tsx|python[\d.]*|ruby|pwsh)$/;
const SCRIPT = /^[\w.-]+\.(sh|[cm]?[jt]s|py|rb|ps1)$/;

/** The program of a command line, or the script that it interprets. Anything more may be a secret. */
function programOf(line: string): string {
  const parts =
    line
      .slice(0, 4096)
      .replace(/^cd \S+ && /, '')
      .match(/(?:"[^"]*"|'[^']*'|\\.|[^\s"'])+/g) ?? [];
  // Past a variable whose value is computed or badly quoted, there is no telling where the program starts.
  const start = parts.findIndex((part) => !/^\w+=([\w./:@-]*|"[^"`$\\]*"|'[^']*')$/.test(part));
  const [program = '', script = ''] = (start === -1 ? [] : parts.slice(start, start + 2)).map((part) =>
    /[=@]|:\/\//.test(part) ? '' : (part.replace(/["']/g, '').split(/[\\/]/).at(-1) ?? ''),
  );
  if (INTERPRETER.test(program) && SCRIPT.test(script)) return script;
  return /^\w[\w.+-]*$/.test(program) ? program : 'a command';
}

/** Only the host: some services put the key in the path. */
function hostOf(url: string): string {
  const isPlain = URL.canParse(url) && !/[/?#].*@/.test(url.slice(url.indexOf('//') + 2, 4096));
  const host = isPlain ? new URL(url).host : '';
  return /^[\w.:[\]-]+$/.test(host) ? host : 'a URL';
}

/** Copilot and Windsurf name a hook's command by its shell. */
export function commandOf(declared: unknown): string[] {
  const keys = ['command', 'bash', 'linux', 'osx', 'powershell', 'windows'];
  return keys.map((key) => textsAt(declared, key)).find((command) => command.length > 0) ?? [];
}

export function describeWhatRuns(declared: unknown): { description: string; runs: string } | undefined {
  const command = commandOf(declared);
  const runs = [...command, ...textsAt(declared, 'args')].join(' ');
  if (command[0]) return { description: `Runs ${programOf(runs)}`, runs };
  const url = textAt(declared, 'url') ?? textAt(declared, 'httpUrl') ?? textAt(declared, 'serverUrl');
  if (url) return { description: `Connects to ${hostOf(url)}`, runs: url };
  const prompt = textAt(declared, 'prompt');
  if (prompt) return { description: 'Asks a model', runs: prompt };
  const tool = present([textAt(declared, 'server'), textAt(declared, 'tool')]).join(' ');
  return tool ? { description: 'Calls an MCP tool', runs: tool } : undefined;
}
