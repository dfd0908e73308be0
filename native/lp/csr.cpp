#include "lp/csr.h"

#include <numeric>

namespace incumbent {

Csr copyOf(const CsrView& matrix) {
  return {{matrix.start.begin(), matrix.start.end()},
          {matrix.index.begin(), matrix.index.end()},
          {matrix.value.begin(), matrix.value.end()}};
}

Csr transpose(const CsrView& matrix, int columns, const StopFlag& stop) {
  const size_t nonzeros = matrix.value.size();
  Csr result{std::vector<int32_t>(columns + 1), std::vector<int32_t>(nonzeros),
             std::vector<double>(nonzeros)};
  for (const int j : matrix.index) ++result.start[j];
  std::inclusive_scan(result.start.begin(), result.start.end(), result.start.begin());
  // Filled from the back, which leaves each column sorted and each end moved to its start.
  for (int i = matrix.rows() - 1; i >= 0; --i) {
    stop.throwIfRequested();
    for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
      const int position = --result.start[matrix.index[k]];
      result.index[position] = i;
      result.value[position] = matrix.value[k];
    }
  }
  return result;
}

}  // namespace incumbent
