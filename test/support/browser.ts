import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, beforeAll, describe } from 'vitest';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

/** A group of tests that share one browser. It is skipped, saying so, where there is none. */
export function describeInChromium(title: string, body: (browser: () => Browser) => void): void {
  describe.skipIf(!executablePath)(executablePath ? title : `${title} (needs chromium on PATH)`, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    });
    afterAll(() => browser?.close());
    body(() => browser);
  });
}
