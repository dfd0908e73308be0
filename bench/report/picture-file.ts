/** Reads the pictures that results name. Results may come from anyone, so a name is not trusted. */
import { readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';

/** Undefined unless it is a readable file of at most this size, inside the folder once links are followed. */
export async function readPicture(
  folder: string,
  name: string,
  mostBytes: number,
): Promise<Buffer | undefined> {
  try {
    const [root, file] = await Promise.all([realpath(folder), realpath(resolve(folder, name))]);
    const way = relative(root, file);
    if (isAbsolute(way) || way.split(sep)[0] === '..') return undefined;
    const found = await stat(file);
    return found.isFile() && found.size <= mostBytes ? await readFile(file) : undefined;
  } catch {
    return undefined;
  }
}
