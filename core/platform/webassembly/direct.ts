/** The linear module, instantiated on this thread. */
import instantiate from '#embedded/inline';
import { MemoryError } from '../../input/errors.js';
import { frameBytes, type DirectCalls } from '../direct-calls.js';
import { unpackModule } from '../threads.js';

let calls: DirectCalls | undefined;

function load(): DirectCalls {
  const instance = instantiate(unpackModule);
  const allocated = (address: number): number => {
    if (!address) throw new MemoryError();
    return address >>> 0;
  };
  let frame: Float64Array = new Float64Array();
  return {
    open: () => allocated(instance._openEngine()),
    close: (engine) => instance._closeEngine(engine as number),
    frame(needed) {
      const bytes = frameBytes(frame.byteLength, needed);
      if (bytes === frame.byteLength) return frame;
      const address = allocated(bytes < 2 ** 31 ? instance._malloc(bytes) : 0);
      instance._free(frame.byteOffset);
      // The memory is shared, so a view of it outlasts its growth.
      return (frame = new Float64Array(instance.wasmMemory.buffer, address, bytes / 8));
    },
    call: (engine, command) => instance._callEngine(engine as number, command, frame.byteOffset),
  };
}

export function webAssemblyCalls(): DirectCalls {
  return (calls ??= load());
}
