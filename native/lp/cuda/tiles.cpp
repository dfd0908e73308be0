#include "lp/cuda/tiles.h"

#include <algorithm>

namespace incumbent {

std::vector<Tile> cutIntoTiles(const CsrView& matrix) {
  // A run ends early if one thread would have to add more than this, while the rest of its block waits.
  constexpr int kMostPerLane = kTileEntries / kWarpThreads;
  std::vector<Tile> segments, runs;
  for (int first = 0, end = 0; first < matrix.rows(); first = end) {
    const int begin = matrix.start[first];
    if (matrix.length(first) > kTileEntries) {
      for (int done = 0, number = 0, length = matrix.length(first); done < length; ++number) {
        const int size = std::min(kSegmentEntries, length - done);
        segments.push_back({first, -1 - number, begin + done, begin + done + size});
        done += size;
      }
      end = first + 1;
      continue;
    }
    for (int longest = 0; end < matrix.rows() && end - first < kBlockThreads; ++end) {
      longest = std::max(longest, matrix.length(end));
      if (matrix.start[end + 1] - begin > kTileEntries) break;
      if (longest > kMostPerLane && longest > kMostPerLane << laneShift(end + 1 - first)) break;
    }
    runs.push_back({first, end - first, begin, matrix.start[end]});
  }
  segments.insert(segments.end(), runs.begin(), runs.end());  // The slowest blocks start first.
  return segments;
}

}  // namespace incumbent
