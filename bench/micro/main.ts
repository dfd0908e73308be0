/** npm run bench:micro [-- FILE] */
import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { readLinear } from '../read-linear.js';
import { coveringMps } from './covering.js';
import { timeReader, withFiles } from './reader.js';
import { timeSteps } from './step.js';

const file = process.argv.at(2);
const content = file ? await readFile(file) : Buffer.from(coveringMps(10_000, 25_000, 1));
const text = file && /\.gz$/i.test(file) ? gunzipSync(content) : content;

await withFiles(text, async (files) => {
  const problem = await readLinear(file ?? files.plain, { names: false });
  const { rowLower, objective, matrix } = problem;
  console.log(
    `${file ?? 'A generated covering LP'}: ${rowLower.length} rows, ${objective.length} columns, ` +
      `${matrix.values.length} nonzeros, ${(text.length / 1e6).toFixed(1)} MB. Figures are medians.`,
  );
  console.table(await timeSteps(problem));
  console.table(await timeReader(files, text.length));
});
