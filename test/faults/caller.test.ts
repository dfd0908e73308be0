import { expect, it } from 'vitest';
import { workshop } from '../support/problems.js';
import { describeOnLinux, endlessSolves, inChild } from './child.js';

describeOnLinux('a listener that fails', () => {
  it('fails an endless run with what it threw, and hears no more', async () => {
    const calls = await inChild(
      `const calls = [];
       const ways = [(it) => { throw it; }, (it) => Promise.reject(it)];
       for (const [kind, it] of Object.entries(data)) {
         for (const event of kind === 'LP' ? ['progress'] : ['progress', 'incumbent']) {
           for (const [way, thrown] of [[ways[0], new Error('boom')], [ways[0], undefined], [ways[1], 'boom']]) {
             const at = calls.push(0) - 1;
             const run = start(it).on(event, () => (calls[at]++, way(thrown)));
             await run.then(() => assert.fail('it resolved'), (error) => assert.equal(error, thrown));
           }
         }
       }
       return calls;`,
      endlessSolves(),
    );
    expect(calls).toEqual(Array(15).fill(1));
  });

  it('in the body of a loop stops the run', async () => {
    const reasons = await inChild(
      `return Promise.all([data.MIP, data.routing].map(async (it) => {
         const run = start(it);
         await assert.rejects(async () => { for await (const _ of run) throw new Error('boom'); }, /boom/);
         return (await run).stopReason;
       }));`,
      endlessSolves(),
    );
    expect(reasons).toEqual(['aborted', 'aborted']);
  });
});

describeOnLinux('a run that is dropped', () => {
  it('goes on through garbage collections, and frees all at its end', async () => {
    const heard = await inChild(
      `(await import('node:v8')).setFlagsFromString('--expose-gc');
       const collect = (await import('node:vm')).runInNewContext('gc');
       const controller = new AbortController();
       const dropped = [];
       const heard = await Promise.all(Object.values(data).map((it) => new Promise((resolve) => {
         let events = 0;
         const run = start(it, { signal: controller.signal });
         run.on('progress', () => (collect(), ++events === 3 && resolve(events)));
         void run[Symbol.asyncIterator]().next();
         dropped.push(new WeakRef(run));
       })));
       controller.abort();
       const { setTimeout } = await import('node:timers/promises');
       for (; dropped.some((run) => run.deref()); collect()) await setTimeout(20);
       return heard;`,
      endlessSolves(),
    );
    expect(heard).toEqual([3, 3, 3]);
  });

  it('and fails is an unhandled rejection, once', async () => {
    const messages = await inChild(
      `const messages = [];
       process.on('unhandledRejection', ({ message }) => messages.push(message));
       start({ problem: { ...data, objective: [NaN, 1, 1] } });
       start({ problem: data }).on('incumbent', () => assert.fail('boom'));
       await once(process, 'beforeExit');
       return messages;`,
      workshop(),
    );
    expect(messages).toEqual([expect.stringContaining('objective[0]'), 'boom']);
  });
});
