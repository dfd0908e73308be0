import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

test('right keys compile, and wrong ones do not', () => {
  const program = ts.createProgram([fileURLToPath(new URL('types.fixture.ts', import.meta.url))], {
    strict: true,
    noEmit: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    types: ['node'],
  });
  // The model's declarations are checked too: one that names a stripped internal would silently become `any`.
  const files = program.getSourceFiles().filter(({ fileName }) => fileName.includes('/core/model/'));
  expect(files.length).toBeGreaterThan(1);
  const diagnostics = files.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))).toBe('');
});
