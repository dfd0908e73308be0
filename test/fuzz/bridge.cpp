// libFuzzer's entry to the parsers in TypeScript. It hands each input to a Node process, which answers with
// how often each branch ran. FUZZ_NODE and FUZZ_SERVER name the program and its script.
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

/// libFuzzer reads this section as coverage. The server has as many counters.
__attribute__((section("__libfuzzer_extra_counters"))) uint8_t counters[COUNTERS];
FILE* inputs;
int answers;

/// A server that has found something exits, and the abort makes libFuzzer keep the input.
void awaitAnswer() {
  for (size_t filled = 0; filled < sizeof counters;) {
    // libFuzzer's timer interrupts the wait.
    const ssize_t got = TEMP_FAILURE_RETRY(read(answers, counters + filled, sizeof counters - filled));
    if (got <= 0) std::abort();
    filled += got;
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  int down[2], up[2];
  if (pipe(down) != 0 || pipe(up) != 0) std::abort();
  if (fork() == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // It may be in an endless loop when libFuzzer gives up.
    dup2(down[0], STDIN_FILENO);
    dup2(up[1], STDOUT_FILENO);
    const char* const node = std::getenv("FUZZ_NODE");
    execl(node, node, std::getenv("FUZZ_SERVER"), nullptr);
    _exit(1);
  }
  close(down[0]);
  close(up[1]);
  inputs = fdopen(down[1], "w");
  answers = up[0];
  awaitAnswer();  // The server has loaded, which must not count towards the time.
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto length = static_cast<uint32_t>(size);
  std::fwrite(&length, sizeof length, 1, inputs);
  std::fwrite(data, 1, size, inputs);
  std::fflush(inputs);
  awaitAnswer();
  return 0;
}
