import { buffer } from 'node:stream/consumers';
import { crc32, gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';

const bytesOf = (content) =>
  Buffer.from(typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));

/** A value with a `linkname` is a link. */
export async function tar(entries) {
  const archive = pack();
  for (const [name, content] of Object.entries(entries))
    if (content.linkname) archive.entry({ name, type: 'symlink', ...content });
    else archive.entry({ name }, bytesOf(content));
  archive.finalize();
  return buffer(archive);
}

export const tarball = async (entries) => gzipSync(await tar(entries));

/** Stored, not compressed. */
export function zip(entries) {
  const numbers = (size, ...values) =>
    Buffer.concat(values.map((value) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
  const [body, directory] = [[], []];
  for (const [path, content] of Object.entries(entries)) {
    const [name, data] = [Buffer.from(path), bytesOf(content)];
    const header = [
      numbers(2, 20, 0x800, 0, 0, 0),
      numbers(4, crc32(data), data.length, data.length),
      numbers(2, name.length, 0),
    ];
    directory.push(
      numbers(4, 0x02014b50),
      numbers(2, 20),
      ...header,
      numbers(2, 0, 0, 0),
      numbers(4, 0, Buffer.concat(body).length),
      name,
    );
    body.push(numbers(4, 0x04034b50), ...header, name, data);
  }
  const count = Object.keys(entries).length;
  const end = [
    numbers(4, 0x06054b50),
    numbers(2, 0, 0, count, count),
    numbers(4, Buffer.concat(directory).length, Buffer.concat(body).length),
    numbers(2, 0),
  ];
  return Buffer.concat([...body, ...directory, ...end]);
}

export function asar(entries) {
  const root = { files: {} };
  let offset = 0;
  for (const [path, text] of Object.entries(entries)) {
    const node = path.split('/').reduce((folder, name) => {
      folder.files ??= {};
      folder.files[name] ??= {};
      return folder.files[name];
    }, root);
    Object.assign(node, { offset: String(offset), size: text.length });
    offset += text.length;
  }
  const header = JSON.stringify(root);
  const sizes = Buffer.from(Uint32Array.of(4, header.length + 8, header.length + 4, header.length).buffer);
  return Buffer.concat([sizes, Buffer.from(header + Object.values(entries).join(''))]);
}
