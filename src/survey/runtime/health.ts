import type { HttpAnswer, HttpResult } from '../../system/http.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import type { Findings } from '../files/findings.ts';
import type { Listener } from './services.ts';

const HEALTH_PATHS = ['/health', '/healthz', '/api/health'];
const OPENAPI_PATHS = ['/openapi.json'];
/** No server has this page, so an answer to it shows what a catch-all looks like. */
const CONTROL_PATH = '/discover-no-such-page';
const SECONDS = 2;
const MOST_BYTES = 64 * 1024;

const FRAMEWORK_PATHS: { dependency: RegExp; health?: string; openApi?: string }[] = [
  { dependency: /spring-boot/, health: '/actuator/health', openApi: '/v3/api-docs' },
  { dependency: /quarkus/, health: '/q/health', openApi: '/q/openapi' },
  { dependency: /^(rails|laravel\/framework)$/, health: '/up' },
  { dependency: /^swashbuckle/, openApi: '/swagger/v1/swagger.json' },
  { dependency: /^@nestjs\/swagger$/, openApi: '/api-json' },
];

interface ProbePaths {
  health: string[];
  openApi: string[];
}

export function probePaths({ manifests }: Findings): ProbePaths {
  const names = manifests.flatMap(({ dependencies, framework }) => [...dependencies, framework ?? '']);
  const used = FRAMEWORK_PATHS.filter(({ dependency }) => names.some((name) => dependency.test(name)));
  return {
    health: unique([...HEALTH_PATHS, ...used.flatMap(({ health }) => health ?? [])]),
    openApi: unique([...OPENAPI_PATHS, ...used.flatMap(({ openApi }) => openApi ?? [])]),
  };
}

type Answers = Map<string, HttpAnswer>;

const isSuccess = (answer: HttpAnswer | undefined): answer is HttpAnswer =>
  answer !== undefined && answer.status >= 200 && answer.status < 300;
const mediaType = ({ headers }: HttpAnswer): string => headers['content-type']?.split(';')[0]?.trim() ?? '';
const isPage = (answer: HttpAnswer): boolean =>
  mediaType(answer) === 'text/html' ? /<[a-z!]/i.test(answer.body) : /^\s*<(!doctype )?html/i.test(answer.body);
const reportsHealth = ({ body }: HttpAnswer): boolean => /^\s*(ok|healthy)\s*$|"(ok|up|healthy|pass)"/i.test(body);

function interpret(answers: Answers, paths: ProbePaths, url: string): Partial<Listener> {
  const [control, root] = [answers.get(CONTROL_PATH), answers.get('/')];
  const standsOut = (answer: HttpAnswer): boolean =>
    !isSuccess(control) ||
    (!isPage(answer) &&
      (mediaType(answer) !== mediaType(control) || (reportsHealth(answer) && !reportsHealth(control))));
  const health = [...paths.health, '/'].find((path) => {
    const answer = answers.get(path);
    return isSuccess(answer) && standsOut(answer);
  });
  const openApi = paths.openApi.find((path) => {
    const answer = answers.get(path);
    return isSuccess(answer) && /("(openapi|swagger)"\s*:\s*"|^openapi:\s*["']?)\d/m.test(answer.body);
  });
  const isWebUi = isSuccess(root) && isPage(root);
  const withoutHealth = isSuccess(control)
    ? `${control.status} at every path`
    : `${root ? `${root.status} at /` : 'answers'}, no health endpoint`;
  return {
    url,
    health: health ?? null,
    service: isWebUi ? 'Web UI' : 'HTTP service',
    state: health ? `${answers.get(health)?.status} at ${health}` : withoutHealth,
    isWebUi,
    ...(openApi && { openApi }),
  };
}

/** Sends GET requests to an open port, over HTTP and then HTTPS, and says what they showed. */
export async function probeHttp(
  system: System,
  authority: string,
  paths: ProbePaths,
  signal?: AbortSignal,
): Promise<Partial<Listener>> {
  const allPaths = ['/', CONTROL_PATH, ...paths.health, ...paths.openApi];
  const askAll = async (origin: string): Promise<{ answers: Answers; isSilent: boolean }> => {
    // A signal of its own for each request, since Node warns when one signal has many listeners.
    const ask = (path: string): Promise<HttpResult> =>
      system.http.getLocal(origin + path, {
        seconds: SECONDS,
        mostBytes: MOST_BYTES,
        signal: signal && AbortSignal.any([signal]),
      });
    const results = await Promise.all(allPaths.map(async (path) => [path, await ask(path)] as const));
    const answered = results.flatMap(([path, it]) => (it.outcome === 'answered' ? [[path, it] as const] : []));
    return { answers: new Map(answered), isSilent: results.every(([, { outcome }]) => outcome === 'timed-out') };
  };

  const plain = await askAll(`http://${authority}`);
  if (plain.isSilent) return { state: `accepting connections, but no answer within ${SECONDS} s` };
  // A TLS server either hangs up on plain HTTP or answers 400.
  if ([...plain.answers.values()].every(({ status }) => status === 400)) {
    const { answers } = await askAll(`https://${authority}`);
    if (answers.size > 0) return interpret(answers, paths, `https://${authority}`);
  }
  if (plain.answers.size === 0) return { state: 'accepting connections, but not HTTP' };
  return interpret(plain.answers, paths, `http://${authority}`);
}
