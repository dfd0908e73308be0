#pragma once

#include <vector>

#include "lp/problem.h"
#include "runtime/stop_flag.h"
#include "runtime/thread_pool.h"

namespace incumbent {

/// A sparse matrix by rows that owns its memory.
struct Csr {
  std::vector<int32_t> start, index;
  std::vector<double> value;

  CsrView view() const { return {start, index, value}; }
  int rows() const { return view().rows(); }
  int length(int row) const { return view().length(row); }
};

Csr copyOf(const CsrView& matrix);
Csr transpose(const CsrView& matrix, int columns, const StopFlag& stop);
size_t hashOf(const CsrView& matrix, int columns, const ParallelFor& parallel);

}  // namespace incumbent
