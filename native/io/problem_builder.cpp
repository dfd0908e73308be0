#include "io/problem_builder.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "io/number.h"

namespace incumbent {
namespace {

/// Elements that one thread takes at a time: enough to be worth a thread, and few enough to stop promptly.
constexpr size_t kBlock = 1 << 17;

void checkLength(size_t given, size_t needed) {
  if (given != needed) throw std::length_error("an array for the problem has the wrong length");
}

/// Cuts `size` elements into even parts, and calls `body(part, begin, end)` on the blocks of each in order,
/// with the parts side by side.
template <class Body>
void forEachBlock(const ReaderThreads& threads, size_t size, int parts, const Body& body) {
  const size_t length = (size + parts - 1) / parts;
  for (size_t done = 0; done < length; done += kBlock) {
    threads.forEach(parts, [&](int part) {
      const auto at = [&](size_t offset) { return std::min(size, part * length + std::min(offset, length)); };
      body(part, at(done), at(done + kBlock));
    });
  }
}

template <class T>
void moveArray(PageArray<T>& source, std::span<T> target, const ReaderThreads& threads) {
  checkLength(target.size(), source.size());
  forEachBlock(threads, source.size(), threads.atMost(source.size() / kBlock),
               [&](int, size_t begin, size_t end) {
                 std::copy(source.begin() + begin, source.begin() + end, target.begin() + begin);
               });
  source = {};
}

}  // namespace

void ProblemBuilder::refuseCount(const char* things) const {
  diagnostics_.fail("a problem can have at most " + std::to_string(kLargestCount) + " " + things);
}

std::pair<int32_t, bool> ProblemBuilder::addRow(const HashedName& name, double low, double high) {
  checkRoom(rowNames.size(), "rows");
  const auto added = rowNames.insert(name);
  if (added.second) {
    rowLower.push(low);
    rowUpper.push(high);
  }
  return added;
}

std::pair<int32_t, bool> ProblemBuilder::addColumn(const HashedName& name) {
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

bool ProblemBuilder::hasIntegers() const { return std::ranges::find(integer, 1) != integer.end(); }

void ProblemBuilder::moveInto(const ProblemArrays& arrays, const ReaderThreads& threads) {
  checkLength(arrays.rowStart.size(), rowLower.size() + 1);
  checkLength(arrays.columns.size(), nonzeros_);
  checkLength(arrays.values.size(), nonzeros_);
  rowNames.dropIndex();
  columnNames.dropIndex();
  writeMatrix(arrays, threads);
  entries_ = {};

  moveArray(objective, arrays.objective, threads);
  moveArray(lower, arrays.lower, threads);
  moveArray(upper, arrays.upper, threads);
  moveArray(rowLower, arrays.rowLower, threads);
  moveArray(rowUpper, arrays.rowUpper, threads);
  if (!arrays.integer.empty()) moveArray(integer, arrays.integer, threads);
  if (quadratic.values.size() == 0) return;
  moveArray(quadratic.rowStart, arrays.quadraticRowStart, threads);
  moveArray(quadratic.columns, arrays.quadraticColumns, threads);
  moveArray(quadratic.values, arrays.quadraticValues, threads);
}

/// A stable counting sort, in which each part of the entries has its own place to go on from in each row.
void ProblemBuilder::writeMatrix(const ProblemArrays& arrays, const ReaderThreads& threads) const {
  const size_t rows = rowLower.size(), size = entries_.size();
  // The places take at most two bytes an entry. Those of the last part end up as the rows' ends.
  const int parts = threads.atMost(std::min(size / kBlock, 1 + size / (2 * rows + 1)));
  const PageArray<int32_t> places((parts - 1) * rows);
  const auto placesOf = [&](int part) {
    return part == parts - 1 ? arrays.rowStart.data() + 1 : places.begin() + part * rows;
  };

  std::ranges::fill(arrays.rowStart, 0);
  forEachBlock(threads, size, parts, [&](int part, size_t begin, size_t end) {
    int32_t* const count = placesOf(part);
    for (size_t k = begin; k < end; ++k) count[entries_[k].row] += entries_[k].value != 0;
  });
  int32_t total = 0;
  for (size_t row = 0; row < rows; ++row) {
    for (int part = 0; part < parts; ++part) total += std::exchange(placesOf(part)[row], total);
  }
  forEachBlock(threads, size, parts, [&](int part, size_t begin, size_t end) {
    int32_t* const next = placesOf(part);
    for (size_t k = begin; k < end; ++k) {
      const Entry& entry = entries_[k];
      if (entry.value == 0) continue;
      const int32_t at = next[entry.row]++;
      arrays.columns[at] = entry.column;
      arrays.values[at] = entry.value;
    }
  });
}

}  // namespace incumbent
