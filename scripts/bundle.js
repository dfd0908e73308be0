// Writes the JavaScript of dist/, beside the declarations that tsc has put there.
//   node/      CommonJS, which Node runs for `import` too, so that a process has one copy of the package
//   module/    ES modules, for bundlers that target Node
//   browser/   ES modules, in which core/platform/browser/ replaces the files of core/platform/
import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import process from 'node:process';
import { build } from 'rolldown';
import { root } from './cmake.js';
import { embed } from './embed.js';
import { writeNotices } from './notices.js';

process.chdir(root);
const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const ENTRIES = { index: 'index', bench: 'bench/index', datasets: 'datasets/index', queue: 'queue/index' };
/** Those that run in a process or a thread of their own. */
const SCRIPTS = {
  cli: 'cli/main',
  'solver-worker': 'solvers/worker/main',
  'blocking-worker': 'solvers/direct/worker',
  'machine-child': 'bench/runner/machine-child',
  'measure-child': 'bench/runner/measure-child',
  'highs-child': 'bench/peers/highs-child',
  'solution-child': 'bench/peers/solution-child',
};

/** zod is a dependency for its types. Its hundred files would double the time that the package takes to load. */
const installed = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== 'zod');

const NODE_GLOBALS = Object.fromEntries(
  ['TextDecoder', 'TextEncoder', 'structuredClone'].map((name) => [
    name,
    [join(root, 'core/platform/node-globals.ts'), name],
  ]),
);

const embedded = {
  name: 'embedded',
  resolveId: (id) => (id.startsWith('#embedded/') ? { id: `../${id.slice(1)}.cjs`, external: true } : null),
};

/** The package's own dynamic imports become `require`, as Jest needs. That of a user's module must stay. */
const USER_IMPORT = 'import(/* webpackIgnore: true */ /* @vite-ignore */ ';
const userImports = {
  name: 'user-imports',
  transform: (code) => code.replace(USER_IMPORT, 'importUserModule('),
  renderChunk: (code) => code.replace('importUserModule(', USER_IMPORT),
};

/** Most programs call few of the index's functions from these folders, which would take a fifth of the time to load. */
const DEFERRED =
  /^export \{([^}]*)\} from '\.\/(formats\/|drop-in\/|solvers\/(explain|load)|core\/routing\/).*$/gm;
const index = readFileSync('index.ts', 'utf8');
const forwarding = (_, names) =>
  (names.match(/(?<![\w]|type )[a-z]\w+(?=[,\s]*(,|$))/g) ?? [])
    .map((name) => `export const ${name} = (...given) => require('./deferred.cjs').${name}(...given);`)
    .join('\n');
const deferring = {
  name: 'deferring',
  resolveId: (id) =>
    id === 'deferred.ts' ? join(root, id) : id === './deferred.cjs' ? { id, external: true } : null,
  load(id) {
    if (id === join(root, 'deferred.ts')) return index.match(DEFERRED).join('\n');
    return id === join(root, 'index.ts') ? index.replace(DEFERRED, forwarding) : null;
  },
};

const browserTwins = {
  name: 'browser-twins',
  async resolveId(id, importer) {
    if (id.startsWith('node:')) this.error(`${importer} imports ${id}, which a browser lacks`);
    const resolved = await this.resolve(id, importer);
    const twin = resolved?.id.replace(join('core', 'platform'), (folder) => join(folder, 'browser'));
    return twin && existsSync(twin) ? twin : resolved;
  },
};

const modules = await embed();

async function bundle(folder, entries, { platform = 'node', plugins = [], format = 'es' } = {}) {
  const extension = format === 'cjs' ? 'cjs' : 'js';
  const { output } = await build({
    input: Object.fromEntries(Object.entries(entries).map(([name, path]) => [name, `${path}.ts`])),
    platform,
    plugins: [embedded, userImports, ...plugins],
    transform: format === 'cjs' ? { inject: NODE_GLOBALS } : {},
    checks: { emptyImportMeta: false, pluginTimings: false },
    external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
    output: {
      dir: `dist/${folder}`,
      cleanDir: true,
      format,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `[name]-[hash].${extension}`,
      dynamicImportInCjs: false,
      comments: { jsdoc: false, annotation: format !== 'cjs' },
    },
  });
  modules.push(...output.flatMap(({ moduleIds }) => moduleIds));
  return output;
}

const common = await bundle(
  'node',
  { ...ENTRIES, ...SCRIPTS, deferred: 'deferred' },
  { format: 'cjs', plugins: [deferring] },
);
await bundle('module', ENTRIES);
await bundle('browser', { index: 'index' }, { platform: 'browser', plugins: [browserTwins] });
for (const name of ['tables', 'plots', 'history'])
  await build({ input: `bench/report/browser/${name}.ts`, output: { dir: 'dist/bench/report/browser' } });
writeNotices('dist/NOTICES.txt', modules);

for (const [name, path] of Object.entries({ ...ENTRIES, cli: SCRIPTS.cli })) {
  const { exports } = common.find((chunk) => chunk.isEntry && chunk.name === name);
  const source = `'./${posix.relative(posix.dirname(path), `node/${name}.cjs`)}'`;
  const lines =
    name === 'cli'
      ? ['#!/usr/bin/env node', `import ${source};`]
      : [`import common from ${source};`, `export const { ${exports.join(', ')} } = common;`];
  writeFileSync(`dist/${path}.js`, `${lines.join('\n')}\n`, { mode: name === 'cli' ? 0o755 : 0o644 });
}

// TypeScript takes a module's format from its folder, so `require` needs its own copy of the declarations.
rmSync('dist/cjs', { recursive: true, force: true });
const filter = (path) =>
  path.endsWith('.d.ts') || (statSync(path).isDirectory() && !path.endsWith(`${sep}micro`));
for (const part of ['index.d.ts', 'core', 'solvers', 'formats', 'drop-in', 'datasets', 'queue', 'bench'])
  cpSync(`dist/${part}`, `dist/cjs/${part}`, { recursive: true, filter });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
