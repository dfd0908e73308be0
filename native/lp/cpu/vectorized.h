#pragma once

namespace incumbent {

#ifdef __x86_64__
template <class Task>
__attribute__((target("avx2,fma"))) auto runWithAvx2(const Task& task, int which) {
  return task(which);
}
#endif

/// Runs a task with AVX2 where the processor has it, and with the baseline instructions elsewhere. All that
/// the task calls must be inlined into it.
template <class Task>
auto runVectorized(const Task& task, int which) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return runWithAvx2(task, which);
#endif
  return task(which);
}

}  // namespace incumbent
