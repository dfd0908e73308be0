#include "lp/cpu/sliced_matrix.h"

#include <algorithm>
#include <numeric>

namespace incumbent {
namespace {

constexpr int kChunkEntries = 4096;
constexpr int kLongRow = 32;

/// Cuts the rows into chunks and slices, and returns the number of entries that they hold.
size_t layOut(const CsrView& matrix, SlicedMatrix& sliced) {
  constexpr int kLanes = SlicedMatrix::kLanes, kChunkRows = SlicedMatrix::kChunkRows;
  size_t entries = 0;
  std::vector<uint16_t> order;
  for (int first = 0, end = 0; first < matrix.rows(); first = end) {
    while (end < matrix.rows() && end - first < kChunkRows &&
           matrix.start[end] - matrix.start[first] < kChunkEntries) {
      ++end;
    }
    const auto length = [&](uint16_t row) { return matrix.length(first + row); };
    order.resize(end - first);
    std::iota(order.begin(), order.end(), uint16_t{0});
    if (!std::ranges::is_sorted(order, {}, length)) std::ranges::stable_sort(order, {}, length);
    const int shortRows =
        static_cast<int>(std::ranges::lower_bound(order, kLongRow, {}, length) - order.begin());

    const auto nextSlice = [&] { return static_cast<int>(sliced.slices.size()); };
    SlicedMatrix::Chunk chunk{first, end - first, nextSlice(), 0, 0, entries};
    for (int at = 0; at < shortRows; at += kLanes) {
      SlicedMatrix::Slice slice{length(order[std::min(at + kLanes, shortRows) - 1]), {}};
      for (int lane = 0; lane < kLanes; ++lane)
        slice.row[lane] = at + lane < shortRows ? order[at + lane] : kChunkRows;
      sliced.slices.push_back(slice);
    }
    chunk.firstLongSlice = nextSlice();
    for (int at = shortRows; at < chunk.rows; ++at) {
      sliced.slices.push_back({(length(order[at]) - 1) / kLanes + 1, {order[at]}});
    }
    chunk.endSlice = nextSlice();
    for (int s = chunk.firstSlice; s < chunk.endSlice; ++s)
      entries += size_t{kLanes} * sliced.slices[s].depth;
    sliced.chunks.push_back(chunk);
  }
  return entries;
}

/// Calls `visit(row, position, stride, places)` for each row, with where its entries lie.
template <class Visit>
void forEachRow(const SlicedMatrix& sliced, Team& team, const Visit& visit) {
  constexpr int kLanes = SlicedMatrix::kLanes;
  team.forEach(static_cast<int>(sliced.chunks.size()), [&](int number) {
    const SlicedMatrix::Chunk& chunk = sliced.chunks[number];
    size_t position = chunk.firstEntry;
    for (int s = chunk.firstSlice; s < chunk.endSlice; ++s) {
      const SlicedMatrix::Slice& slice = sliced.slices[s];
      if (s >= chunk.firstLongSlice) {
        visit(chunk.firstRow + slice.row[0], position, 1, size_t{kLanes} * slice.depth);
      } else {
        for (int lane = 0; lane < kLanes && slice.row[lane] < SlicedMatrix::kChunkRows; ++lane)
          visit(chunk.firstRow + slice.row[lane], position + lane, kLanes, slice.depth);
      }
      position += size_t{kLanes} * slice.depth;
    }
  });
}

}  // namespace

SlicedMatrix::SlicedMatrix(const CsrView& matrix, Team& team) {
  const size_t entries = layOut(matrix, *this);
  index.resize(entries);  // Padding multiplies entry 0 of the vector by zero.
  value.resize(entries);
  forEachRow(*this, team, [&](int row, size_t position, int stride, size_t) {
    for (int k = matrix.start[row]; k < matrix.start[row + 1]; ++k, position += stride) {
      index[position] = matrix.index[k];
      value[position] = matrix.value[k];
    }
  });
}

void SlicedMatrix::rescale(const double* own, const double* other, Team& team) {
  forEachRow(*this, team, [&](int row, size_t position, int stride, size_t places) {
    for (; places > 0; --places, position += stride) value[position] *= own[row] * other[index[position]];
  });
  if (!std::ranges::all_of(value, [](double wide) { return static_cast<float>(wide) == wide; })) return;
  narrowValue.assign(value.begin(), value.end());
  value = std::vector<double>();
}

size_t SlicedMatrix::bytes() const {
  return slices.size() * sizeof(Slice) + index.size() * sizeof(int32_t) + value.size() * sizeof(double) +
         narrowValue.size() * sizeof(float);
}

}  // namespace incumbent
