import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { describeInChromium } from '../support/browser.js';

async function startServer() {
  const file = fileURLToPath(new URL('../../examples/live-routes/server.js', import.meta.url));
  const child = spawn(process.execPath, [file, '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value as string;
  return { url: await nextLine(), nextLine };
}

async function startSolve(browser: Browser, url: string, stops: number, seconds: number) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  await page.getByLabel('Stops').fill(String(stops));
  await page.getByLabel('Seconds').fill(String(seconds));
  await page.getByRole('button', { name: 'Solve' }).click();
  return page;
}

it('listens on loopback, and names the cause of a bad request', async () => {
  const { url } = await startServer();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(`${url}solve?stops=many`)).text()).toBe(
    'event: failure\ndata: {"message":"stops: expected a whole number from 1 to 2000"}\n\n',
  );
  expect((await fetch(`${url}server.js`)).status).toBe(404);
});

describeInChromium('the live routes page', (browser) => {
  it('draws the routes of a solve that runs to its end', async () => {
    const { url, nextLine } = await startServer();
    const page = await startSolve(browser(), url, 5, 600);
    await page.getByText('Done: optimal (finished).').waitFor();
    const cost = (await nextLine()).replace('solve ended: finished, cost ', '');
    expect(await page.locator('#best').textContent()).toContain(`costs ${cost},`);
    expect(await page.locator('#routes svg path').count()).toBeGreaterThan(0);
  });

  it.each<[string, (page: Page) => Promise<unknown>]>([
    ['is closed', (page) => page.close()],
    ['is left', (page) => page.goto('about:blank')],
    ['says stop', (page) => page.getByRole('button', { name: 'Stop' }).click()],
  ])('shows one plan after another, and the solve stops when it %s', async (_, leave) => {
    const { url, nextLine } = await startServer();
    const page = await startSolve(browser(), url, 200, 600);
    await page.getByText(/^Plan (?!1 )/).waitFor();
    await leave(page);
    expect(await nextLine()).toMatch(/^solve ended: aborted/);
  });
});
