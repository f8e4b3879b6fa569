import { at, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { type FileView, type FolderView, fileAt, folderAt } from '../../tree.ts';

export interface Binary {
  name: string;
  file?: FileView;
  /** It is built only with a feature that is off by default. */
  isOptional?: boolean;
}

/** Those that the manifest lists, and those that Cargo finds by their place. */
export function binariesOf(data: unknown, folder: FolderView): Binary[] {
  const main = fileAt(folder, 'src/main.rs');
  const bin = folderAt(folder, 'src/bin');
  const found: Binary[] = [
    { name: textAt(data, 'package', 'name') ?? '', file: main },
    ...(bin?.files ?? [])
      .filter(({ extension }) => extension === 'rs')
      .map((file) => ({ name: file.name.slice(0, -3), file })),
    ...(bin?.folders ?? []).map((inner) => ({ name: inner.name, file: fileAt(inner, 'main.rs') })),
  ].filter(({ file }) => file);
  const features = new Set(['default']);
  for (const feature of features) for (const next of textsAt(data, 'features', feature)) features.add(next);
  const listed = listAt(data, 'bin').map((target): Binary => {
    const [name, path] = [textAt(target, 'name') ?? '', textAt(target, 'path')];
    return {
      name,
      file: path ? fileAt(folder, path.replace(/^\.\//, '')) : (found.find((one) => one.name === name)?.file ?? main),
      isOptional: textsAt(target, 'required-features').some((feature) => !features.has(feature)),
    };
  });
  if (at(data, 'package', 'autobins') === false) return listed;
  return [
    ...listed,
    ...found.filter(({ name, file }) => !listed.some((one) => one.name === name || one.file === file)),
  ];
}
