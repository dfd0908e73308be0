/** Imports run one way: each folder may not import from the ones listed for it. */
const above = {
  core: ['solvers', 'formats', 'drop-in', 'datasets', 'queue', 'bench', 'cli'],
  'core/(run|input|platform)': ['core/linear', 'core/logic', 'core/routing', 'core/model'],
  'core/(linear|logic|model)': ['core/routing'],
  'core/routing': ['core/linear', 'core/logic', 'core/model'],
  solvers: ['formats', 'drop-in', 'datasets', 'queue', 'bench', 'cli'],
  formats: ['solvers', 'drop-in', 'datasets', 'queue', 'bench', 'cli'],
  'drop-in': ['datasets', 'queue', 'bench', 'cli'],
  datasets: ['solvers', 'drop-in', 'queue', 'bench', 'cli'],
  queue: ['formats', 'drop-in', 'datasets', 'bench', 'cli'],
  bench: ['cli'],
};

export default {
  forbidden: [
    { name: 'no-circles', severity: 'error', from: {}, to: { circular: true } },
    ...Object.entries(above).map(([folder, banned]) => ({
      name: 'one-way',
      severity: 'error',
      from: { path: `^${folder}/` },
      to: { path: `^(${banned.join('|')})` },
    })),
  ],
  // Imports of types count too.
  options: { tsPreCompilationDeps: true, exclude: 'node_modules' },
};
