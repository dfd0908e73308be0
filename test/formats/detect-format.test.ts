import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { detectFormat } from '../../formats/detect-format.js';
import { headOf } from '../../formats/files/chunks.js';
import { fileInput } from '../../formats/files/input.js';
import { knownFormatOf, PROBLEM_FORMATS } from '../../formats/files/names.js';

const folders = [
  'datasets/examples',
  'test/compatibility/stored',
  '../shared/cases',
  '../shared/data',
  '../shared/faults',
]
  .map((name) => fileURLToPath(new URL(`../../${name}/`, import.meta.url)))
  .filter(existsSync);

test.each(folders)('the content of each file in %s tells what its extension does', async (folder) => {
  const wrong: string[] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const format = knownFormatOf(name, PROBLEM_FORMATS)?.replace('qps', 'mps');
    if (!format) continue;
    const found = await headOf(fileInput(folder + name))
      .then(detectFormat)
      .catch(String);
    // A tour may be saved as .vrp, and then its TYPE counts.
    if (found !== format && !(format === 'vrp' && found === 'tsp')) wrong.push(`${name}: ${found}`);
  }
  expect(wrong).toEqual([]);
});
