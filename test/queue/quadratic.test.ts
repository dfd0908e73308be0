import { expect, it } from 'vitest';
import { defineSolver, type PackedLinearProblem } from '../../index.js';
import { decode } from '../../queue/codec.js';
import { prepareJob } from '../../queue/prepare.js';
import { bowl, BOWL_OPTIMUM, BOWL_POINT } from '../formats/quadratic-files.js';
import { describeWithRedis } from './setting.js';

it('a job keeps Q, under a version that an earlier worker refuses', async () => {
  const { spec, problem } = await prepareJob(bowl).encode();
  const { quadratic } = await decode<PackedLinearProblem>(Buffer.concat(problem), 'it');
  expect(spec.formatVersion).toBe(2);
  expect(quadratic).toEqual({
    rowStart: Int32Array.from(bowl.quadratic.rowStart),
    columns: Int32Array.from(bowl.quadratic.columns),
    values: Float64Array.from(bowl.quadratic.values),
  });
  expect((await prepareJob({ ...bowl, quadratic: undefined }).encode()).spec.formatVersion).toBe(1);
});

describeWithRedis('a quadratic objective', (open) => {
  it('counts in the result that a worker gives', async () => {
    const knowing = defineSolver({
      name: 'knowing',
      features: ['quadratic'],
      run: async (context) => void (await context.offer({ x: BOWL_POINT })),
    });
    const setting = open();
    await setting.worker({ solvers: [knowing] });
    const result = await setting.client().solve(bowl, { solvers: ['knowing'] });
    expect(result.objective).toBe(BOWL_OPTIMUM);
  });
});
