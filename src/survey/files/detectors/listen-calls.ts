import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { type CommentSyntax, withoutComments } from '../comments.ts';
import { portsIn } from './port-numbers.ts';

/** How a program in one language starts to listen. */
interface ListenRule {
  extensions: readonly string[];
  ecosystems: readonly string[];
  comments: CommentSyntax;
  call: RegExp;
  /** What tells a program from a library that listens on its caller's behalf. */
  program: RegExp;
  /** Each captures a port. */
  ports: readonly RegExp[];
}

export const ENTRY_STEMS: readonly string[] = words(
  'main index server app program run serve application api web start',
);
export const ENTRY_NAME = new RegExp(`^(${ENTRY_STEMS.join('|')})\\.\\w+$`, 'i');

// `PORT = 80`, `port := "80"`, `env.PORT || 80`, `getenv("PORT", "80")`; but not `DB_PORT`.
const PORT_VARIABLE =
  /(?:\b(?:default|listen|http|server)_?|\b)port["')\]]*\s*(?::?=|\|\||\?\?|,)\s*["']?:?(\d{2,5})\b/gi;

export const LISTEN_RULES: readonly ListenRule[] = [
  {
    extensions: words('js mjs cjs ts mts cts'),
    ecosystems: ['Node.js', 'Deno'],
    comments: 'slashes',
    call: /\.listen\(\s*(\d{2,5}\b|[^)]{0,80}port)|\b(Bun|Deno)\.serve\(|\.bindAsync\(/i,
    program: /\.listen\(\s*(\{\s*port:\s*)?\d|\bPORT\b|^(const|let|var) port\b|^[\w.]+\.(listen|serve)\(/m,
    ports: [/\.(?:listen|serve)\(\s*(?:\{\s*port:\s*)?(\d{2,5})\b/g, PORT_VARIABLE],
  },
  {
    extensions: ['py'],
    ecosystems: ['Python'],
    comments: 'python',
    call: /\b(uvicorn\.run|web\.run_app|serve_forever|add_insecure_port)\(|\bapp\.run\([^)]*\b(host|port|debug)\s*=/,
    program: /^if __name__|^[\w.]+\.(run|run_app|serve_forever)\(/m,
    ports: [
      /\.run(?:_app)?\([^)]*\bport\s*=\s*(\d{2,5})\b/g,
      /Server\(\([^,)]*,\s*(\d{2,5})\)/g,
      /["']PORT["'],\s*["']?(\d{2,5})\b/g,
    ],
  },
  {
    extensions: ['go'],
    ecosystems: ['Go'],
    comments: 'slashes',
    call: /\.ListenAndServe(TLS)?\(|\bnet\.Listen\("tcp|\.(Run|Start|Listen)\("[\w.]*:\d/,
    program: /^package main\b/m,
    ports: [
      /(?:\.(?:ListenAndServe(?:TLS)?|Run|Start|Listen)\((?:"tcp\d?",\s*)?|\bAddr:\s*)"[\w.]*:(\d{2,5})"/g,
      PORT_VARIABLE,
    ],
  },
  {
    extensions: ['rs'],
    ecosystems: ['Cargo'],
    comments: 'slashes',
    call: /\b(TcpListener|Server)::bind\(|\bHttpServer::new\(/,
    program: /\bfn main\(/,
    ports: [/\bbind\(\(?"[\w.]*(?::|",\s*)(\d{2,5})\b/g],
  },
  {
    extensions: ['rb'],
    ecosystems: ['Ruby'],
    comments: 'hash',
    call: /\b(TCPServer|HTTPServer)\.(new|open)\b|^require ['"]sinatra['"]/m,
    program: /^(\w+ = )?[\w:]*Server\.(new|open)\b|^(get|post) ['"]\//m,
    ports: [/(?:\bset :port,|:Port\s*=>|\bPort:|TCPServer\.(?:new|open)[ (](?:['"][^'"]*['"],)?)\s*(\d{2,5})\b/g],
  },
  {
    extensions: ['cs'],
    ecosystems: ['.NET'],
    comments: 'slashes',
    call: /\bWebApplication\.Create\w*\(|\.(ConfigureWebHostDefaults|UseKestrel)\(|\bnew (Http|Tcp)Listener\(/,
    program: /\bstatic\b.*\bMain\(|^(var|using var) \w+ = /m,
    ports: [
      /\.(?:Run|RunAsync|UseUrls|Add)\("https?:\/\/[^":]+:(\d{2,5})\b/g,
      /(?:\.Listen\w*|TcpListener)\((?:[\w.]+,\s*)?(\d{2,5})\b/g,
    ],
  },
  {
    extensions: ['ex'],
    ecosystems: ['Mix'],
    comments: 'python',
    call: /\{(Bandit|Plug\.Cowboy|ThousandIsland),|\bPlug\.Cowboy\.(http|child_spec)\(/,
    program: /^[ \t]*use Application\b/m,
    ports: [/\bport:\s*(\d{2,5})\b/g, PORT_VARIABLE],
  },
  {
    extensions: ['dart'],
    ecosystems: ['Dart'],
    comments: 'slashes',
    call: /\b(HttpServer|ServerSocket)\.bind(Secure)?\(|\bawait (\w*io\.)?serve\(/,
    program: /^(\S+ )?main\(/m,
    ports: [/\b(?:bind|serve)\([^;]{0,120}?,\s*(\d{2,5})\s*[,)]/g, PORT_VARIABLE],
  },
  {
    extensions: words('c cc cpp'),
    ecosystems: ['Make', 'CMake', 'Autotools', 'Meson'],
    comments: 'slashes',
    call: /(?<![\w.>])(uv_)?listen\s*\([^;]*,|\b(MHD_start_daemon|mg_http_listen|evhttp_bind_socket)\(/,
    program: /^(int\s+)?main\s*\(/m,
    ports: [
      /\bsin6?_port\s*=\s*htons\((\d{2,5})\)/g,
      /^#\s*define\s+(?:DEFAULT_|SERVER_|LISTEN_)?PORT\s+"?(\d{2,5})\b/gm,
    ],
  },
];

/** Undefined when the code is not a program that listens. The list is empty when its port is computed. */
export function listeningPorts(text: string, rule: ListenRule): number[] | undefined {
  if (!rule.call.test(text)) return undefined;
  const code = withoutComments(text, rule.comments);
  if (!rule.call.test(code) || !rule.program.test(code)) return undefined;
  return rule.ports.flatMap((pattern) => captures(code, pattern)).flatMap(portsIn);
}
