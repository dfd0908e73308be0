// Watches and fails the addon's large allocations of host memory.
#pragma once

namespace large_allocations {

/// The `nth` from now on fails; 0 fails none. Says whether an earlier failure was still to come.
bool fail(long nth);
/// How many have not been freed.
long live();

}  // namespace large_allocations
