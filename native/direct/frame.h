// The memory through which solvers/direct/engine.ts calls the direct engine. Passing objects through Node-API
// would take longer than solving a tiny problem does.
#pragma once

#include <cstdint>
#include <span>

#include "lp/problem.h"

namespace incumbent::direct {

/// A header of doubles, and then arrays whose sizes the header gives.
struct Frame {
  static constexpr int kHeader = 32, kFirstWord = 6;

  explicit Frame(double* memory)
      : rows(static_cast<size_t>(memory[0])),
        columns(static_cast<size_t>(memory[1])),
        nonzeros(static_cast<size_t>(memory[2])),
        switchEntries(static_cast<size_t>(memory[3])),
        terms(static_cast<size_t>(memory[4])),
        seconds(memory[5]),
        words(memory + kFirstWord, kHeader - kFirstWord),
        next_(reinterpret_cast<char*>(memory + kHeader)) {}

  const size_t rows, columns, nonzeros, switchEntries;
  /// The entries of Q's lower triangle.
  const size_t terms;
  /// How long the call may take.
  const double seconds;
  /// A call's arguments, which its results replace.
  const std::span<double> words;

 private:
  char* next_;

  template <class T>
  std::span<T> take(size_t count) {
    next_ += count * sizeof(T);
    return {reinterpret_cast<T*>(next_) - count, count};
  }

 public:
  const std::span<double> x = take<double>(columns), reducedCosts = take<double>(columns),
                          duals = take<double>(rows);
  /// The problem's.
  const std::span<double> objective = take<double>(columns), lower = take<double>(columns),
                          upper = take<double>(columns), rowLower = take<double>(rows),
                          rowUpper = take<double>(rows), values = take<double>(nonzeros),
                          termValues = take<double>(terms);
  const std::span<int32_t> rowStart = take<int32_t>(rows + 1), indices = take<int32_t>(nonzeros);
  const std::span<int32_t> termStart = take<int32_t>(terms > 0 ? columns + 1 : 0),
                           termIndices = take<int32_t>(terms);
  const std::span<int32_t> columnPlaces = take<int32_t>(columns), rowPlaces = take<int32_t>(rows);
  const std::span<int32_t> switches = take<int32_t>(switchEntries);
  const std::span<uint8_t> integer = take<uint8_t>(columns);
};

}  // namespace incumbent::direct
