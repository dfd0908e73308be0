/** A local stand-in for the host of the public files. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const shared = fileURLToPath(new URL('../../../shared/', import.meta.url));
export const hasShared = existsSync(`${shared}data/manifest.json`);

export interface Mirror {
  url: string;
  /** The paths asked for so far. */
  requests: string[];
  close(): void;
}

/** It is closed when the test ends. */
export async function startMirror(answer: RequestListener): Promise<Mirror> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = (): void => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}
