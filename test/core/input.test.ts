import { describe, expect, it } from 'vitest';
import { createResources, defineSolver, InputError, listDevices, pdlp, solve } from '../../index.js';
import { dense, workshop } from '../support/problems.js';
import { expectNear, optimal } from '../support/results.js';

const matrix = (change: object) => ({ matrix: { ...workshop().matrix, ...change } });
const refusal = (path: string, cause: string) => ({
  code: 'InputError',
  path,
  message: expect.stringContaining(cause),
});

describe('a bad problem', () => {
  it.each([
    [{ objective: [3, NaN, 1] }, 'objective[1]', 'NaN'],
    [{ objective: [3, 5, Infinity] }, 'objective[2]', 'finite'],
    [{ objective: [3, '5', 1] }, 'objective[1]', "received '5'"],
    [{ objective: undefined }, 'objective', 'expected an array'],
    [{ objective: new BigInt64Array(3) }, 'objective', 'expected an array'],
    [{ offset: NaN }, 'offset', 'NaN'],
    [{ lower: [0, null, 0] }, 'lower[1]', 'received null'],
    [{ upper: Float64Array.of(1, 1, NaN) }, 'upper[2]', 'NaN'],
    [{ rowUpper: [4, NaN, 18] }, 'rowUpper[1]', 'NaN'],
    [{ lower: [0, 0] }, 'lower', 'expected 3 entries'],
    [{ rowUpper: [4] }, 'rowUpper', 'received 1'],
    [{ rowNames: ['a'] }, 'rowNames', 'expected 3 entries'],
    [{ variableNames: ['a', 2, 'c'] }, 'variableNames[1]', 'expected a string'],
    [{ integer: [0, 2, 0] }, 'integer[1]', '0 or 1'],
    [{ integer: [0, 256, 0] }, 'integer[1]', '0 or 1'],
    [{ sense: 'max' }, 'sense', "received 'max'"],
    [{ kind: 'quadratic' }, 'kind', 'linear'],
    [{ intger: [1, 1, 1] }, 'intger', "did you mean 'integer'?"],
    [matrix({ rowStart: [0, 1, 5] }), 'matrix.rowStart', 'expected 4 entries'],
    [matrix({ rowStart: [1, 1, 2, 5] }), 'matrix.rowStart[0]', 'expected 0'],
    [matrix({ rowStart: [0, 9, 2, 5] }), 'matrix.rowStart[2]', 'less than'],
    [matrix({ rowStart: [0, 1, 2, 9] }), 'matrix.rowStart[3]', 'the number of values'],
    [matrix({ columns: [0, 1, 0, 1, 3] }), 'matrix.columns[4]', 'out of range'],
    [matrix({ columns: [0, -1, 0, 1, 2] }), 'matrix.columns[1]', 'out of range'],
    [matrix({ columns: [0, 0.5, 0, 1, 2] }), 'matrix.columns[1]', 'whole number'],
    [matrix({ columns: [0, 2 ** 32, 0, 1, 2] }), 'matrix.columns[1]', 'whole number'],
    [matrix({ columns: [0, 1, 0, 1, 0] }), 'matrix.columns[4]', 'twice in row 2'],
    [matrix({ values: [1, 2, NaN, 2, 3] }), 'matrix.values[2]', 'NaN'],
    [matrix({ values: [1] }), 'matrix.columns', 'as matrix.values has'],
  ])('is refused, with its place and cause: case %#', async (change, path, cause) => {
    const run = solve({ ...workshop(), ...change } as never);
    await expect(run).rejects.toBeInstanceOf(InputError);
    await expect(run).rejects.toMatchObject(refusal(path, cause));
  });

  it('that is no problem at all is refused', async () => {
    await expect(solve(null as never)).rejects.toMatchObject(refusal('problem', 'received null'));
    await expect(solve(Promise.resolve(workshop()) as never)).rejects.toMatchObject(
      refusal('problem', 'await'),
    );
  });

  it('is refused even if the run is stopped at once', async () => {
    const run = solve(
      { ...workshop(), objective: [NaN, 0, 0] },
      { signal: AbortSignal.abort(), start: { x: [0, 0, 0] } },
    );
    await expect(run).rejects.toMatchObject(refusal('objective[0]', 'NaN'));
  });
});

describe('a bad option', () => {
  it.each([
    [{ timeLimit: 1 }, 'timeLimit', "did you mean 'timeLimitSeconds'?"],
    [{ tolerence: 1e-4 }, 'tolerence', "did you mean 'tolerance'?"],
    [{ timeLimitSeconds: -1 }, 'timeLimitSeconds', 'received -1'],
    [{ timeLimitSeconds: NaN }, 'timeLimitSeconds', 'NaN'],
    [{ iterationLimit: 1.5 }, 'iterationLimit', 'received 1.5'],
    [{ tolerance: 0 }, 'tolerance', 'received 0'],
    [{ threads: 0 }, 'threads', 'received 0'],
    [{ device: 'gpu' }, 'device', "'cuda:N'"],
    [{ solvers: [] }, 'solvers', 'received []'],
    [{ solvers: ['pdpl'] }, 'solvers[0]', "did you mean 'pdlp'?"],
    [{ solvers: [{ name: 'mine' }] }, 'solvers[0]', 'a name or a solver'],
    [{ resources: {} }, 'resources', 'createResources'],
  ])('%j is refused', async (options, path, cause) => {
    await expect(solve(workshop(), options as never)).rejects.toMatchObject(refusal(path, cause));
  });

  it('of a factory throws where it is written', () => {
    expect(() => pdlp({ step: 'fixed' } as never)).toThrow(/step: .*adaptive/);
    expect(() => createResources({ thread: 2 } as never)).toThrow("did you mean 'threads'?");
    expect(() => defineSolver({ name: 'mine' } as never)).toThrow('run: expected a function');
  });

  it('that names only solvers unfit for the problem is refused', async () => {
    const run = solve({ ...workshop(), integer: [1, 0, 0] }, { solvers: ['pdlp'] });
    await expect(run).rejects.toMatchObject(
      refusal('solvers', 'pdlp cannot solve this mixed-integer program'),
    );
  });
});

describe('a missing GPU', () => {
  it.each(['pdlp', 'highs'])('is a DeviceError with %s, and never a fallback', async (solver) => {
    const run = solve(workshop(), { device: 'cuda:999', solvers: [solver] });
    await expect(run).rejects.toMatchObject({
      code: 'DeviceError',
      message: expect.stringContaining('cuda:999'),
    });
  });

  it('is explained', async () => {
    const { gpus, unavailable } = await listDevices();
    expect(gpus.length > 0).toBe(unavailable === undefined);
  });
});

describe("the caller's problem", () => {
  it('may be changed once solve has returned', async () => {
    const objective = Float64Array.of(3, 5, 1);
    const rowUpper = [4, 12, 18];
    const run = solve({ ...workshop(), objective, rowUpper });
    objective.fill(NaN);
    rowUpper.fill(0);
    expect(optimal(await run).objective).toBeCloseTo(46, 4);
  });

  it.each(['pdlp', 'highs'])('is left unchanged by %s, even when borrowed', async (solver) => {
    const problem = {
      ...workshop(),
      objective: Float64Array.of(3, 5, 1),
      upper: Float64Array.of(1e30, 1e20, 9),
    };
    const start = { x: Float64Array.of(1, 1, 1), duals: Float64Array.of(-1, 1, 1) };
    const before = structuredClone({ problem, start });
    expectNear(optimal(await solve(problem, { solvers: [solver], borrow: true, start })).x, [2, 6, 0]);
    expect({ problem, start }).toEqual(before);
  });

  it.each(['pdlp', 'highs'])('has limits of 1e20 or more taken as infinite by %s', async (solver) => {
    const problem = dense([-1, -1], [[1, [1, -1], 2]], { upper: [1e30, 1e20] });
    expect((await solve(problem, { solvers: [solver] })).status).toBe('unbounded');
  });
});

it('copies large arrays whole, zeros and all', async () => {
  const objective = Float64Array.from({ length: 700_001 }, (_, column) => (column < 400_000 ? 0 : column));
  const zeros = new Float64Array(objective.length);
  let seen: Float64Array | undefined;
  const spy = defineSolver({ name: 'spy', run: ({ problem }) => void (seen = problem.objective) });
  await solve({ ...dense([], []), objective, lower: zeros, upper: zeros }, { solvers: [spy] });
  expect(Buffer.from(seen!.buffer).equals(Buffer.from(objective.buffer))).toBe(true);
});
