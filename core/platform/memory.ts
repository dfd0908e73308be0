/** In bytes: the host's, or less if a container limits the process. */
export function hostMemory(): number {
  return Math.min(process.getBuiltinModule('node:os').totalmem(), process.constrainedMemory() || Infinity);
}
