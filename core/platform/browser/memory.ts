import type * as node from '../memory.js';

/** A page cannot ask, and this is all that WebAssembly can address. */
export const hostMemory: typeof node.hostMemory = () => 2 ** 32;
