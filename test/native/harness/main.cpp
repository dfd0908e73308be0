// program                   runs every case, each in a process of its own
// program --except PREFIX   the same, less the cases whose names begin so
// program --list            prints the names
// program NAME              runs one case in this process
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <vector>

#include "harness/audit.h"
#include "harness/test.h"

namespace {

constexpr unsigned kSecondsUntilHung = 50;
thread_local std::vector<std::string> notes;

std::map<std::string, void (*)()>& cases() {
  static std::map<std::string, void (*)()> registered;
  return registered;
}

[[noreturn]] void failCase(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  for (const auto& note : notes) std::fprintf(stderr, "  note: %s\n", note.c_str());
  std::fprintf(stderr, "%s", script::recentCalls().c_str());
  std::_Exit(1);
}

int runOne(const std::string& name) {
  if (!cases().contains(name)) failCase("no case is named \"" + name + "\"; try --list");
  alarm(kSecondsUntilHung);
  try {
    cases()[name]();
  } catch (const std::exception& error) {
    failCase(std::string("uncaught: ") + error.what());
  }
  if (const std::string found = script::audit(); !found.empty()) failCase(found);
  return 0;
}

// A fatal device error, a script and a shared-memory limit all last for the life of a process.
bool passesAlone(const char* program, const std::string& name) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    execlp(program, program, name.c_str(), static_cast<char*>(nullptr));
    std::perror(program);
    std::_Exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) failCase("no process could be started");
  if (WIFSIGNALED(status)) std::fprintf(stderr, "ended by a signal: %s\n", strsignal(WTERMSIG(status)));
  std::printf("%s  %s\n", status == 0 ? "ok    " : "FAILED", name.c_str());
  return status == 0;
}

int runAll(const char* program, const char* except) {
  int passed = 0, failed = 0;
  for (const auto& [name, body] : cases()) {
    if (!except || !name.starts_with(except)) ++(passesAlone(program, name) ? passed : failed);
  }
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed > 0;
}

}  // namespace

bool test::add(const char* name, void (*body)()) {
  if (!cases().emplace(name, body).second) failCase(std::string("two cases are named ") + name);
  return true;
}

void test::fail(const char* file, int line, const std::string& message) {
  failCase(std::string(file) + ":" + std::to_string(line) + ": " + message);
}

test::Note::Note(std::string text) { notes.push_back(std::move(text)); }
test::Note::~Note() { notes.pop_back(); }

int main(int argc, char** argv) {
  if (argc == 1) return runAll(argv[0], nullptr);
  const std::string first = argv[1];
  if (first == "--except" && argc == 3) return runAll(argv[0], argv[2]);
  if (first != "--list") return runOne(first);
  for (const auto& [name, body] : cases()) std::puts(name.c_str());
  return 0;
}
