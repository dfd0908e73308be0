#include "io/problem_builder.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>

#include "io/number.h"

namespace incumbent {
namespace {

/// One short of int32's range, since `rowStart` is one longer than the rows.
constexpr size_t kLargestCount = std::numeric_limits<int32_t>::max() - 1;
constexpr size_t kEntriesBetweenPolls = 1 << 16;

void checkLength(size_t given, size_t needed) {
  if (given != needed) throw std::length_error("an array for the problem has the wrong length");
}

template <class T>
void moveArray(PageArray<T>& source, std::span<T> target) {
  checkLength(target.size(), source.size());
  std::ranges::copy(source, target.begin());
  source = {};
}

}  // namespace

void ProblemBuilder::checkRoom(size_t count, const char* things) const {
  if (count < kLargestCount) return;
  diagnostics_.fail("a problem can have at most " + std::to_string(kLargestCount) + " " + things);
}

std::pair<int32_t, bool> ProblemBuilder::addRow(std::string_view name, double low, double high) {
  checkRoom(rowNames.size(), "rows");
  const auto added = rowNames.insert(name);
  if (added.second) {
    rowLower.push(low);
    rowUpper.push(high);
  }
  return added;
}

std::pair<int32_t, bool> ProblemBuilder::addColumn(std::string_view name) {
  checkRoom(columnNames.size(), "columns");
  const auto added = columnNames.insert(name);
  if (added.second) {
    objective.push(0);
    lower.push(0);
    upper.push(kUnlimited);
    integer.push(0);
  }
  return added;
}

void ProblemBuilder::addEntry(const Entry& entry) {
  checkRoom(entries_.size(), "matrix entries");
  entries_.push(entry);
  nonzeros_ += entry.value != 0;
}

bool ProblemBuilder::hasIntegers() const { return std::ranges::find(integer, 1) != integer.end(); }

void ProblemBuilder::moveInto(const ProblemArrays& arrays, const StopFlag& stop) {
  checkLength(arrays.rowStart.size(), rowLower.size() + 1);
  checkLength(arrays.columns.size(), nonzeros_);
  checkLength(arrays.values.size(), nonzeros_);
  rowNames.dropIndex();
  columnNames.dropIndex();

  // A counting sort, in which rowStart[row + 1] runs from the row's start to its end.
  const std::span<int32_t> next = arrays.rowStart.subspan(1);
  std::ranges::fill(arrays.rowStart, 0);
  for (const Entry& entry : entries_) next[entry.row] += entry.value != 0;
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
  for (size_t k = 0; k < entries_.size(); ++k) {
    if (k % kEntriesBetweenPolls == 0) stop.throwIfRequested();
    const Entry& entry = entries_[k];
    if (entry.value == 0) continue;
    const int32_t at = next[entry.row]++;
    arrays.columns[at] = entry.column;
    arrays.values[at] = entry.value;
  }
  entries_ = {};

  moveArray(objective, arrays.objective);
  moveArray(lower, arrays.lower);
  moveArray(upper, arrays.upper);
  moveArray(rowLower, arrays.rowLower);
  moveArray(rowUpper, arrays.rowUpper);
  if (!arrays.integer.empty()) moveArray(integer, arrays.integer);
}

}  // namespace incumbent
