import { expect, test, vi } from 'vitest';
import { absolutePath, findTarget, inventoryPath, savedPath } from '../../src/target/target.ts';

vi.mock('node:path', async (original) => ({ ...(await original()).win32 }));

const folders = { realPath: (path) => path, stat: () => ({ isFile: () => false, isDirectory: () => true }) };

test.each([
  ['C:\\work\\kiln', 'C:/work/kiln/'],
  ['C:\\', 'C:/'],
  ['\\\\server\\share\\kiln', '//server/share/kiln/'],
])('on Windows, a folder in %s keeps its place', (path, location) => {
  const target = findTarget(folders, path);
  expect(target.location).toBe(location);
  expect(absolutePath(target, 'legal/')).toBe(`${location}legal/`);
  expect(inventoryPath(target, 'legal/')).toBe('legal/');
  expect(savedPath(target, `${location}legal/`)).toBe('legal/');
});

test.each([
  ['C:/work/glazes/', '../glazes/'],
  ['D:/glazes/', 'D:/glazes/'],
  ['D:/', 'D:/'],
  ['//server/share/glazes/', '//server/share/glazes/'],
])('on Windows, the added folder %s is saved as %s and read back', (folder, saved) => {
  const target = findTarget(folders, 'C:\\work\\kiln');
  expect(savedPath(target, folder)).toBe(saved);
  expect(inventoryPath(target, saved)).toBe(folder);
});
