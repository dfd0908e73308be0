#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "io/diagnostics.h"
#include "io/name_table.h"
#include "io/page_array.h"
#include "io/reader_threads.h"

namespace incumbent {

/// Where a finished problem is written: arrays of the sizes that its builder reports.
struct ProblemArrays {
  std::span<double> objective, lower, upper, rowLower, rowUpper;
  std::span<int32_t> rowStart, columns;
  std::span<double> values;
  std::span<uint8_t> integer;  ///< May be empty.
  /// Empty if the objective is linear.
  std::span<int32_t> quadraticRowStart{}, quadraticColumns{};
  std::span<double> quadraticValues{};
};

/// A line of the file that says something of a column.
struct Mention {
  int32_t column;
  int64_t line;
};

/// Collects a linear problem of unknown size, in any order, whatever the file's format.
class ProblemBuilder {
 public:
  struct Entry {
    int32_t row, column;
    double value;
  };

  explicit ProblemBuilder(const Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// The row's number, and whether it is new. Only a new row takes the limits.
  std::pair<int32_t, bool> addRow(const HashedName& name, double low, double high);
  /// The column's number, and whether it is new. A new one is continuous, costs nothing and is at least 0.
  std::pair<int32_t, bool> addColumn(const HashedName& name);
  /// The caller sees to it that no place is given twice. Zeros stay out of the finished matrix.
  void addEntry(Entry entry) {
    checkRoom(entries_.size(), "matrix entries");
    entries_.push(entry);
    nonzeros_ += entry.value != 0;
  }
  void dropLastEntry() { nonzeros_ -= std::exchange(entries_[entries_.size() - 1].value, 0) != 0; }

  /// Refuses the file if one more of these would not fit an int32.
  void checkRoom(size_t count, const char* things) const {
    if (count >= kLargestCount) refuseCount(things);
  }

  const PageArray<Entry>& entries() const { return entries_; }
  int32_t nonzeros() const { return nonzeros_; }
  bool hasIntegers() const;
  /// Writes the problem, with its matrix by rows, and frees everything but the names as it goes.
  void moveInto(const ProblemArrays& arrays, const ReaderThreads& threads);

  bool maximize = false;
  double offset = 0;
  NameTable rowNames, columnNames;
  PageArray<double> objective, lower, upper, rowLower, rowUpper;
  PageArray<uint8_t> integer;
  /// The lower triangle of Q, as a `QuadraticBuilder` leaves it.
  struct {
    PageArray<int32_t> rowStart, columns;
    PageArray<double> values;
  } quadratic;

 private:
  /// One short of int32's range, since `rowStart` is one longer than the rows.
  static constexpr size_t kLargestCount = std::numeric_limits<int32_t>::max() - 1;

  [[noreturn]] void refuseCount(const char* things) const;
  void writeMatrix(const ProblemArrays& arrays, const ReaderThreads& threads) const;

  const Diagnostics& diagnostics_;
  PageArray<Entry> entries_;
  int32_t nonzeros_ = 0;
};

}  // namespace incumbent
