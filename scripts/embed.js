// Writes dist/embedded/: each WebAssembly module gzipped and in base64, with the script of the worker that runs it.
// Base64 alone compresses a third worse, and is slower to load. A module that has not been built is left empty.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { root } from './cmake.js';

const require = createRequire(import.meta.url);
const scope = join(root, 'core/platform/worker-scope.ts');

const ours = (kind) => ({
  input: 'core/platform/webassembly/worker.ts',
  wasm: join(root, `build/webassembly/${kind}.wasm`),
  alias: { '#emscripten': join(root, `build/webassembly/${kind}.cjs`) },
});

const PROGRAMS = {
  linear: ours('linear'),
  routing: ours('routing'),
  highs: {
    input: 'solvers/highs/worker.ts',
    wasm: require.resolve('highs/runtime'),
    alias: { highs: require.resolve('highs') },
  },
};

/** Emscripten's loader awaits an instance even when it has been given one. */
const withoutWaiting = {
  name: 'without-waiting',
  transform: (code) =>
    code.replace('var wasmExports = await createWasm();', 'var wasmExports; createWasm();'),
};

/** Keeps the loaders from looking for Node, and gives them the names of worker-scope.ts. */
const asWebWorker = {
  name: 'as-web-worker',
  transform: (code, id) =>
    id === scope
      ? undefined
      : code
          .replaceAll('globalThis.self', 'self')
          .replaceAll('self.startWorker', 'globalThis.startWorker')
          .replaceAll('globalThis.process', 'undefined'),
};

/** Writes the linear module's loader for the calling thread, and a file that requires it only when it is called. */
async function embedInline() {
  const { wasm, alias } = PROGRAMS.linear;
  const file = join(root, 'dist/embedded/inline.cjs');
  if (!existsSync(wasm))
    return writeFileSync(
      file,
      "module.exports = () => { throw new Error('this copy was built without WebAssembly'); };\n",
    );
  await build({
    cwd: root,
    input: 'core/platform/webassembly/inline.ts',
    plugins: [asWebWorker, withoutWaiting],
    external: ['#embedded/linear'],
    resolve: { alias },
    transform: { define: { self: "({ location: { href: '' } })", Worker: 'undefined' } },
    output: {
      file: 'dist/embedded/loader.cjs',
      format: 'cjs',
      minify: true,
      paths: { '#embedded/linear': './linear.cjs' },
    },
  });
  writeFileSync(file, "module.exports = (decode) => require('./loader.cjs')(decode);\n");
}

/** Resolves to the paths of the modules that went in. */
export async function embed() {
  mkdirSync(join(root, 'dist/embedded'), { recursive: true });
  const modules = [require.resolve('emnapi')];
  for (const [name, { input, wasm, alias }] of Object.entries(PROGRAMS)) {
    let program = { script: '', base64: '' };
    if (existsSync(wasm)) {
      const { output } = await build({
        cwd: root,
        input,
        plugins: [asWebWorker],
        external: ['node:fs', 'node:path', 'node:crypto'], // HiGHS's loader names them, for Node alone.
        resolve: { alias },
        transform: {
          inject: Object.fromEntries(['self', 'Worker', 'postMessage'].map((it) => [it, [scope, it]])),
        },
        output: { format: 'iife', minify: true },
        write: false,
      });
      modules.push(...output[0].moduleIds);
      program = {
        script: output[0].code,
        base64: gzipSync(readFileSync(wasm), { level: 9 }).toString('base64'),
      };
    }
    writeFileSync(join(root, `dist/embedded/${name}.cjs`), `module.exports = ${JSON.stringify(program)};\n`);
  }
  await embedInline();
  return modules;
}
