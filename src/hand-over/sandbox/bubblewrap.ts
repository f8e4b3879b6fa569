import { holdsAnother, type Layer } from './layers.ts';

/**
 * Node cannot make Landlock's three system calls, whose numbers are the same on every processor. Landlock only allows,
 * so each other port is allowed in turn.
 */
const CLOSE_PORTS = [
  'my %closed = map { $_ => 1 } split /,/, shift;',
  'my $handled = pack "QQ", 0, 2;',
  'my $rules = syscall 444, $handled, 16, 0;',
  '$rules >= 0 or die "Landlock: $!\\n";',
  'for (grep { !$closed{$_} } 0 .. 65535) {',
  'my $rule = pack "QQ", 2, $_; syscall(445, $rules, 2, $rule, 0) == 0 or die "Landlock: $!\\n" }',
  'syscall(446, $rules, 0) == 0 or die "Landlock: $!\\n";',
  'exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\\n"',
].join(' ');

/** For root these would break a sandbox that the agent starts inside ours. */
const FOR_A_USER = ['--unshare-user', '--unshare-pid', '--proc', '/proc', '--cap-drop', 'ALL'];

function mount(layer: Layer, layers: Layer[]): string[] {
  const { path } = layer;
  if (layer.kind === 'link') return ['--symlink', layer.to, path];
  if (layer.kind === 'show') return [layer.isWritable ? '--bind' : '--ro-bind', layer.from ?? path, path];
  if (!layer.isFolder) return ['--ro-bind', '/dev/null', path];
  // Codex's own sandbox makes placeholders in the folders above those that it may write to.
  if (layer.kind === 'hide' || holdsAnother(layer, layers)) return ['--tmpfs', path];
  // In an empty folder git would take the files for deleted, and what an agent wrote would be lost unnoticed.
  return ['--perms', '0000', '--tmpfs', path, '--remount-ro', path];
}

/** The words to put before a command, the better way first. */
export function bubblewrap(layers: Layer[], cwd: string, ports: number[]): string[][] {
  const bwrap = [
    ...['bwrap', '--dev-bind', '/', '/', '--die-with-parent'],
    ...(process.getuid?.() === 0 ? [] : FOR_A_USER),
    ...layers.flatMap((layer) => mount(layer, layers)),
    ...['--chdir', cwd, '--'],
    ...(ports.length > 0 ? ['perl', '-e', CLOSE_PORTS, ports.join(',')] : []),
  ];
  // Ctrl-C would end bwrap, and the agent with it. Not every `env` can keep it for the agent to answer.
  return [['env', '--ignore-signal=INT,QUIT', ...bwrap, 'env', '--default-signal=INT,QUIT'], bwrap];
}
