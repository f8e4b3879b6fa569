// For macOS. Written from its documentation, and not tried there.
import type { Layer } from './layers.ts';

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

function rules(layer: Layer): string[] {
  const place = `(subpath ${quoted(layer.path)})`;
  if (layer.kind === 'link') return [];
  // Without its metadata, no path through a hidden folder would resolve.
  if (layer.kind !== 'show') return [`(deny file-read-data file-read-xattr file-write* ${place})`];
  return [
    `(allow file-read-data file-read-xattr ${place})`,
    `(${layer.isWritable ? 'allow' : 'deny'} file-write* ${place})`,
  ];
}

/** The words to put before a command. The last rule that matches decides. */
export function seatbelt(layers: Layer[], ports: number[]): string[] {
  const profile = [
    '(version 1)',
    '(allow default)',
    ...layers.flatMap(rules),
    ...ports.map((port) => `(deny network-outbound (remote tcp "*:${port}"))`),
  ];
  return ['sandbox-exec', '-p', profile.join(' ')];
}
