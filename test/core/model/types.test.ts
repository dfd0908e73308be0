import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../support/types.js';

test('right keys compile, and wrong ones do not', () => {
  expect(diagnosticsOf(new URL('types.fixture.ts', import.meta.url), '/core/model/')).toBe('');
});
