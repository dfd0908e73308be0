/** The other end of bridge.cpp. Any error that a target lets out ends the process, which is a find. */
import { readSync, writeSync } from 'node:fs';
import { targets } from './targets.js';

/** The counters that instrument.js has the sources add to. */
declare const branchHits: Uint8Array;

function receive(length: number): Buffer {
  const bytes = Buffer.alloc(length);
  for (let filled = 0; filled < length;) filled += readSync(0, bytes, filled, length - filled, null);
  return bytes;
}

const target = targets[process.env.FUZZ_TARGET!];
for (;;) {
  writeSync(1, branchHits);
  branchHits.fill(0);
  await target(receive(receive(4).readUInt32LE()));
}
