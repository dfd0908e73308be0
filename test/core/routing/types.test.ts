import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../support/types.js';

test("results and solvers' contexts follow the kind of problem", () => {
  expect(diagnosticsOf(new URL('types.fixture.ts', import.meta.url), '/core/routing/')).toBe('');
});
