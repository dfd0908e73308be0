import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

export default defineConfig(
  { ignores: ['addons', 'build', 'dist', '.bundle', '.scratch', 'examples/playground/bundle.js'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.ts'],
    ignores: ['test/**', '*.config.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Public functions hand `arguments` to checkArguments.
      'prefer-rest-params': 'off',
    },
  },
  {
    // core/platform/ is the library's only door to threads, files and the compute module.
    files: ['index.ts', 'core/**', 'solvers/**', 'formats/**', 'drop-in/**'],
    ignores: ['core/platform/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: ['node:*'] }],
      'no-restricted-globals': [
        'error',
        'process',
        'Buffer',
        'require',
        'setImmediate',
        'Worker',
        'WebAssembly',
      ],
    },
  },
  {
    // Each file is inlined in the report as a script of its own.
    files: ['bench/report/browser/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'Buffer', 'require', 'global', 'setImmediate'],
      'no-restricted-syntax': [
        'error',
        {
          selector: "ImportDeclaration[importKind='value'], ImportExpression",
          message: 'Import only types here.',
        },
      ],
    },
  },
  {
    files: ['examples/**'],
    languageOptions: {
      globals: {
        AbortController: 'readonly',
        console: 'readonly',
        document: 'readonly',
        DOMPoint: 'readonly',
        process: 'readonly',
        URL: 'readonly',
        URLSearchParams: 'readonly',
      },
    },
  },
);
