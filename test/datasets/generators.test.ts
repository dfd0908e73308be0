import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { EDITION } from '../../datasets/generators/families.js';
import { generateProblem, listFamilies, readProblem } from '../../datasets/index.js';
import { solve } from '../../index.js';
import { hasShared, shared } from './mirror.js';

const families = listFamilies().map((family) => ({ ...family, size: Math.max(family.sizes[0], 7) }));
const isQuadratic = (kind: string) => kind.endsWith('qp');

describe('every family', () => {
  it.each(families)('$name has the promised answer from its least size on', async ({ name, kind, sizes }) => {
    // Among a few sites, chance can leave the sources short.
    const least = name === 'transport' ? 50 : sizes[0];
    for (const [seed, size] of [least, least + 1, kind === 'routing' ? 40 : least].entries()) {
      const problem = await generateProblem(name, { size, seed });
      const { status } = await solve(problem, kind === 'routing' ? { iterationLimit: 200 } : { gap: 0.5 });
      expect(status).toMatch(name === 'shortage' ? /^infeasible$/ : /^(optimal|feasible)$/);
      expect('integer' in problem).toBe(kind === 'mip' || kind === 'miqp');
      expect('quadratic' in problem).toBe(isQuadratic(kind));
    }
  });

  it.each(families)('$name follows its seed, which is 1 by default', async ({ name, size }) => {
    const [first, again, other] = await Promise.all(
      [undefined, 1, 2].map((seed) => generateProblem(name, { size, seed })),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('changes only with the edition, since caches and best values depend on it', async () => {
    const digestOf = async (some: typeof families) => {
      const problems = await Promise.all(some.map(({ name, size }) => generateProblem(name, { size })));
      return `${EDITION}: ${createHash('sha256').update(JSON.stringify(problems)).digest('hex')}`;
    };
    expect(await digestOf(families.filter(({ kind }) => isQuadratic(kind)))).toMatchInlineSnapshot(
      `"1: 4f1b116cff376df816e30356264cefcbc9f68204884d04323995e54c29cdbf4a"`,
    );
    expect(await digestOf(families.filter(({ kind }) => !isQuadratic(kind)))).toMatchInlineSnapshot(
      `"1: a966f389b266c1d133d5922dc529f91c81cb8eb5f8c4714ff094719e4167c7cb"`,
    );
  });
});

describe.skipIf(!hasShared)('the LP families', () => {
  it.each([
    ['transport', 23, 1],
    ['cover', 10_400, 1],
    ['flow', 9, 0],
    ['qap', 7, 5],
    ['plan', 130, 1],
  ])('give the same %s as make-lp.mjs', async (family, size, seed) => {
    const folder = mkdtempSync(join(tmpdir(), 'incumbent-generate-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'original.mps');
    execFileSync(process.execPath, [`${shared}tools/make-lp.mjs`, family, `${size}`, file, `${seed}`]);
    expect(await generateProblem(family, { size, seed })).toEqual(await readProblem(file, { names: false }));
  });
});

describe('generateProblem', () => {
  it('shapes a routing problem by its options', async () => {
    const shape = { capacity: 30, vehicles: 12, latLon: true, windows: true, clusters: 2 };
    const problem = await generateProblem('cvrp', { size: 20, ...shape });
    expect(problem.vehicles).toMatchObject([{ count: 12, capacity: [30] }]);
    expect(problem.jobs!.filter(({ windows }) => windows)).toHaveLength(20);
    expect(problem.locations!.filter((place) => 'lat' in place)).toHaveLength(21);
    expect((await solve(problem, { iterationLimit: 200 })).unassigned).toEqual([]);
  });

  it.each([
    ['flw', { size: 5 }, "unknown family 'flw'; did you mean 'flow'?"],
    ['flow', { size: 501 }, 'size: expected a whole number from 4 to 500, received 501'],
    ['flow', { size: 5, seed: -1 }, 'seed: expected a whole number from 0'],
    ['flow', { size: 5, seeds: 1 }, "did you mean 'seed'?"],
    ['flow', { size: 5, windows: true }, "windows: it applies to routing families, and 'flow' is linear"],
    ['cvrp', { size: 5, capacity: 8 }, 'capacity: expected a whole number from 9'],
  ])('refuses %s with %j', async (family, options, cause) => {
    await expect(generateProblem(family, options)).rejects.toMatchObject({
      code: 'InputError',
      message: expect.stringContaining(cause),
    });
  });

  it('refuses a problem that memory cannot hold', async () => {
    const limit = vi.spyOn(process, 'constrainedMemory').mockReturnValue(1000);
    onTestFinished(() => limit.mockRestore());
    await expect(generateProblem('transport', { size: 10 })).rejects.toThrow('size: 200 nonzeros need');
  });

  it('can be aborted in the middle of a large problem', async () => {
    const controller = new AbortController();
    const generating = generateProblem('cover', { size: 5e6, signal: controller.signal });
    controller.abort('enough');
    await expect(generating).rejects.toBe('enough');
  });
});
