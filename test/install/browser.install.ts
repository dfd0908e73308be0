import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { describeInChromium } from '../support/browser.js';
import { project, rightAnswers, run, tool, write } from './project.js';
import { serve } from './site.js';

const site = join(project, 'site');
const pageFor = (script: string) =>
  `<link rel="icon" href="data:," /><script type="module" src="${script}"></script>`;

const BUNDLERS = {
  vite: ['build', '--outDir', 'vite'],
  webpack: ['./main.js', '--mode=production', '--output-path=webpack'],
  esbuild: ['main.js', '--bundle', '--outfile=esbuild/main.js'],
};

describeInChromium('in a browser', (browser) => {
  beforeAll(() =>
    write(
      {
        'main.js':
          "import * as incumbent from 'incumbent'; import '../solves.js'; globalThis.incumbent = incumbent;",
        'index.html': pageFor('/main.js'),
        'webpack/index.html': pageFor('/main.js'),
        'esbuild/index.html': pageFor('/main.js'),
      },
      site,
    ),
  );

  async function open(address: string): Promise<Page> {
    const page = await browser().newPage();
    const complaints: string[] = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on(
      'console',
      (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(complaints.filter((text) => !text.includes('Content Security Policy'))).toEqual([]);
    });
    await page.goto(address);
    return page;
  }

  describe.each(Object.entries(BUNDLERS))('bundled by %s', (name, args) => {
    beforeAll(() => run(site, [tool(name), ...args], { NODE_ENV: 'production' }));

    it.each([true, false])('solves, with cross-origin isolation %s', async (isIsolated) => {
      const page = await open((await serve(join(site, name), isIsolated)).address);
      expect(await page.evaluate('crossOriginIsolated')).toBe(isIsolated);
      expect(await page.evaluate('solveAll(incumbent)')).toEqual(rightAnswers('webassembly'));
      expect(page.workers()).not.toEqual([]);
    });
  });

  it("solves under Vite's development server", async () => {
    const server = spawn(tool('vite'), ['--host', '127.0.0.1'], {
      cwd: site,
      env: { PATH: process.env.PATH },
    });
    onTestFinished(() => void server.kill());
    let address;
    while (!address)
      address = /http:\/\/[\d.:]+/.exec(
        stripVTControlCharacters(String(await once(server.stdout, 'data'))),
      )?.[0];
    expect(await (await open(address)).evaluate('solveAll(incumbent)')).toEqual(rightAnswers('webassembly'));
  });

  it('says what to do in place of what it cannot', async () => {
    const page = await open((await serve(join(site, 'vite'), false)).address);
    const messageOf = (call: string) => page.evaluate(`incumbent.${call}.catch((error) => error.message)`);
    expect(await messageOf("readProblem('plan.mps')")).toMatch(/browser/);
    expect(await messageOf("loadSolver('mine.js')")).toMatch(/defineSolver/);
    expect(await messageOf("solve(new incumbent.Model(), { device: 'cuda' })")).toMatch(/browser.*server/);
  });

  it.each([
    ["script-src 'self' 'wasm-unsafe-eval'; worker-src blob:", /^optimal$/],
    ["script-src 'self' 'wasm-unsafe-eval'", /worker-src blob:/],
  ])('under the policy %s', async (policy, outcome) => {
    const page = await open(
      (await serve(join(site, 'vite'), true, { 'content-security-policy': policy })).address,
    );
    const call = 'incumbent.solve(new incumbent.Model()).then((it) => it.status, (error) => error.message)';
    expect(await page.evaluate(call)).toMatch(outcome);
  });

  it.each([
    [
      'a MIP',
      'linear',
      "{ kind: 'linear', sense: 'maximize', objective: [3, 2], integer: [1, 1], lower: [0, 0], upper: [9, 9], rowLower: [0], rowUpper: [17], matrix: { rowStart: [0, 2], columns: [0, 1], values: [5, 3] } }",
    ],
    [
      'routing',
      'routing',
      "{ kind: 'routing', locations: [{ x: 0, y: 0 }, { x: 3, y: 4 }], vehicles: [{ id: 'van', start: 0 }], jobs: [{ id: 'a', location: 1 }] }",
    ],
  ])('downloads for %s only the module of its kind', async (title, kind, problem) => {
    const main = `import { solve } from 'incumbent'; globalThis.answer = solve(${problem}).then((it) => it.status);`;
    write({ 'main.js': main, 'index.html': pageFor('/main.js') }, join(site, kind));
    await run(join(site, kind), [tool('vite'), 'build'], { NODE_ENV: 'production' });
    const { address, downloads } = await serve(join(site, kind, 'dist'), true);
    expect(await (await open(address)).evaluate('answer')).toBe('optimal');
    const modules = [...downloads].filter(([, body]) => body.includes('H4sIA')); // How gzip begins in base64.
    expect(modules.map(([path]) => path)).toEqual([expect.stringContaining(kind)]);
    const sizes = [...downloads].map(
      ([path, body]) => `${path} ${body.length} (${gzipSync(body).length} gzipped)`,
    );
    console.log(`For ${title}: ${sizes.join(', ')}`);
  });

  it('runs the playground from a file', async () => {
    const folder = join(site, 'playground');
    cpSync(join(project, 'node_modules/incumbent/examples/playground'), folder, { recursive: true });
    await run(folder, [tool('esbuild'), 'main.js', '--bundle', '--outfile=bundle.js']);
    const page = await open(pathToFileURL(join(folder, 'index.html')).href);
    const says = (id: string, text: RegExp) =>
      expect.poll(() => page.textContent(id), { timeout: 60_000 }).toMatch(text);

    await page.fill('#text', 'max: 3 a + 2 b;\n5 a + 3 b <= 17;\nint a, b;');
    await page.click('#solve');
    await says('#model-status', /optimal.*objective 11.*gap 0/);
    await says('#values', /^a1b4$/);
    await page.setInputFiles('#file', {
      name: 'bad.mps',
      mimeType: 'text/plain',
      buffer: Buffer.from('ROWS\n X <b>'),
    });
    await says('#model-status', /^Failed: bad\.mps:2/);

    await says('#map-status', /^Done/);
    await page
      .locator('#stops circle')
      .last()
      .dragTo(page.locator('#map'), { targetPosition: { x: 3, y: 3 } });
    await says('#map-status', /^Improving/);
    const moved = page.locator('#stops circle').last();
    const place = `${await moved.getAttribute('cx')},${await moved.getAttribute('cy')}`;
    expect(await page.innerHTML('#routes')).toContain(place);
  });
});
