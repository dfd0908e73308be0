import type { Instance } from './instance.js';

/** Derives something from an instance when it is first asked for, and keeps it as long as the instance. */
export function perInstance<T>(derive: (instance: Instance) => T): (instance: Instance) => T {
  const derived = new WeakMap<Instance, T>();
  return (instance) => {
    if (!derived.has(instance)) derived.set(instance, derive(instance));
    return derived.get(instance)!;
  };
}
