import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { jsonLine } from '../datasets/json-pieces.js';

export async function printJson(value: object): Promise<void> {
  await pipeline(Readable.from(jsonLine(value)), process.stdout, { end: false });
}
