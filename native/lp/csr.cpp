#include "lp/csr.h"

#include <numeric>
#include <string_view>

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

size_t hashOf(const CsrView& matrix, int columns, const ParallelFor& parallel) {
  constexpr size_t kPieceBytes = 1 << 20;
  const auto bytesOf = [](const auto& array) {
    return std::string_view(reinterpret_cast<const char*>(array.data()), std::span(array).size_bytes());
  };
  const std::hash<std::string_view> hash;
  std::vector<std::string_view> pieces;
  for (const std::string_view bytes : {bytesOf(matrix.start), bytesOf(matrix.index), bytesOf(matrix.value)}) {
    for (size_t at = 0; at < bytes.size(); at += kPieceBytes) pieces.push_back(bytes.substr(at, kPieceBytes));
  }
  std::vector<size_t> hashes(pieces.size() + 1, columns);
  parallel.forEach(static_cast<int>(pieces.size()), [&](int at) { hashes[at] = hash(pieces[at]); });
  return hash(bytesOf(hashes));
}

}  // namespace incumbent
