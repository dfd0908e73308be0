import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { serialize } from 'node:v8';

const entry = new URL('../../dist/index.js', import.meta.url).href;

/**
 * Runs a module in a process of its own, and gives its output. The module sees the built package as `incumbent`, its
 * address as `entry`, and `data`. It must exit by itself, with status 0.
 */
export async function runScript(source: string, data: unknown = {}) {
  const prelude = `
    import { deserialize } from 'node:v8';
    import { buffer } from 'node:stream/consumers';
    const entry = ${JSON.stringify(entry)};
    const incumbent = await import(entry);
    const data = deserialize(await buffer(process.stdin));`;
  const running = promisify(execFile)(process.execPath, ['--input-type=module', '-e', prelude + source], {
    timeout: 50_000,
  });
  running.child.stdin!.end(serialize(data));
  return (await running).stdout.trim();
}
