#include "io/diagnostics.h"

#include <algorithm>

#include "runtime/errors.h"

namespace incumbent {
namespace {

constexpr int64_t kKeptOfOneKind = 5;

}  // namespace

void Diagnostics::fail(const std::string& cause) const { throw InputError(line, cause); }

void Diagnostics::warn(std::string_view kind, Warning warning) {
  Tally& tally = tallies_[kind];
  if (tally.count == kKeptOfOneKind) tally.firstOmittedLine = warning.line;
  if (tally.count++ < kKeptOfOneKind) kept_.push_back(std::move(warning));
}

std::vector<Warning> Diagnostics::warnings() const {
  std::vector<Warning> all = kept_;
  for (const auto& [kind, tally] : tallies_) {
    if (tally.count <= kKeptOfOneKind) continue;
    all.push_back({tally.firstOmittedLine, std::string(kind) + " from here on are not listed (" +
                                               std::to_string(tally.count - kKeptOfOneKind) + " more)"});
  }
  std::ranges::stable_sort(all, {}, &Warning::line);
  return all;
}

}  // namespace incumbent
