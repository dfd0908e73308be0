// How the rows of a matrix are shared out among thread blocks.
#pragma once

#include <vector>

#include "lp/problem.h"
#include "runtime/host_device.h"

namespace incumbent {

constexpr int kBlockThreads = 256;
constexpr int kWarpThreads = 32;
/// A run of rows has at most this many entries. A longer row gets blocks of its own, one for each segment.
constexpr int kTileEntries = 1024;
constexpr int kSegmentEntries = 2048;

/// One block's work: a run of rows, or one segment of a long row. A row's segments are adjacent.
struct alignas(16) Tile {
  int firstRow;
  int rows;  ///< For a segment, -1 less its number within the row.
  int begin, end;

  HOST_DEVICE bool isSegment() const { return rows < 0; }
  HOST_DEVICE int segment() const { return -1 - rows; }
};

struct TiledMatrix {
  int tileCount, rows, entries;
  const Tile* tiles;
  const int32_t *start, *index;
  const double* value;       ///< Null if every value is exactly a float,
  const float* narrowValue;  ///< which these then are.
  double* segmentSums;       ///< By tile.
  unsigned* arrivals;        ///< By a long row's first tile: how many of its segments are done.
};

/// The base-2 logarithm of the threads that add up each row, in a run of this many rows.
HOST_DEVICE int laneShift(int rows) {
  int shift = 0;
  while ((1 << shift) < kWarpThreads && (rows << (shift + 1)) <= kBlockThreads) ++shift;
  return shift;
}

/// How a sweep meets memory.
struct SweepMode {
  bool staged;    ///< Terms pass through shared memory.
  bool overlaps;  ///< It starts before the kernel ahead of it has ended.
  bool streams;   ///< The matrix is too large to stay in the cache, and leaves that to the vector.
};

/// Only `start` is read.
std::vector<Tile> cutIntoTiles(const CsrView& matrix);

}  // namespace incumbent
