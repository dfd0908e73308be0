import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect } from 'vitest';

/**
 * What a user's compiler says of a fixture, and of the built declarations under `folder`: one that names a stripped
 * internal would silently become `any`.
 */
export function diagnosticsOf(fixture: URL, folder: string) {
  const program = ts.createProgram([fileURLToPath(fixture)], {
    strict: true,
    noEmit: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    types: ['node'],
  });
  const files = program.getSourceFiles().filter(({ fileName }) => fileName.includes(folder));
  expect(files.length).toBeGreaterThan(1);
  const diagnostics = files.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  return ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}));
}
