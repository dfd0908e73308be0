// Compiles TypeScript so that each branch counts its runs in the global array `branchHits`.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

export const COUNTERS = 4096;

const { factory, SyntaxKind } = ts;
const SHORT_CIRCUITS = [
  SyntaxKind.AmpersandAmpersandToken,
  SyntaxKind.BarBarToken,
  SyntaxKind.QuestionQuestionToken,
];
let branches = 0;

/** @returns {ts.Expression} */
function hit() {
  const counters = factory.createIdentifier('branchHits');
  return factory.createPostfixIncrement(
    factory.createElementAccessExpression(counters, branches++ % COUNTERS),
  );
}

/** Whether it may run more or less often than its parent. @param {ts.Node} node */
function isBranch(node) {
  const { parent } = node;
  if (ts.isIfStatement(parent)) return node !== parent.expression;
  if (ts.isIterationStatement(parent, false)) return node === parent.statement;
  if (ts.isConditionalExpression(parent)) return node === parent.whenTrue || node === parent.whenFalse;
  if (!ts.isBinaryExpression(parent)) return node === parent.body && !ts.isConstructorDeclaration(parent);
  return node === parent.right && SHORT_CIRCUITS.includes(parent.operatorToken.kind);
}

/** @type {ts.TransformerFactory<ts.SourceFile>} */
const countBranches = (context) => {
  /** @param {ts.Node} node @returns {ts.Node} */
  function visit(node) {
    const visited = ts.visitEachChild(node, visit, context);
    if (!node.parent || !isBranch(node)) return visited;
    if (ts.isExpression(visited))
      return factory.createParenthesizedExpression(factory.createComma(hit(), visited));
    return factory.createBlock([factory.createExpressionStatement(hit()), visited]);
  }
  return visit;
};

/** Writes the folders' files under `out`, at the same relative paths. @param {string[]} folders @param {string} out */
export function instrument(folders, out) {
  const compilerOptions = { target: 'ES2023', module: 'ESNext', verbatimModuleSyntax: true };
  const prelude = `globalThis.branchHits ??= new Uint8Array(${COUNTERS});`;
  for (const folder of folders) {
    for (const name of readdirSync(folder, { recursive: true }).filter((it) => it.endsWith('.ts'))) {
      const { outputText } = ts.transpileModule(readFileSync(join(folder, name), 'utf8'), {
        compilerOptions,
        transformers: { before: [countBranches] },
      });
      const file = join(out, folder, name.replace(/\.ts$/, '.js'));
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, prelude + outputText);
    }
  }
}
