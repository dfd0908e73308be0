import { describe } from 'vitest';
import { programPath, testEachCase } from './program.js';

describe("the routing kernels' code on the host", () => testEachCase(programPath('routing-rounds')));
