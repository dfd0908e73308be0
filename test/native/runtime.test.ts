import { describe } from 'vitest';
import { programPath, testEachCase } from './program.js';

describe('the native runtime on the stand-in', () => testEachCase(programPath('runtime-stand-in')));
describe('the native runtime with toolkit 12.0', () => testEachCase(programPath('runtime-old-toolkit')));
