import { describe } from 'vitest';
import { programPath, testEachCase } from './program.js';

describe("the CPU's sparse products", () => testEachCase(programPath('lp-products')));
describe("the GPU's layouts, on the stand-in", () => testEachCase(programPath('lp-layouts')));
