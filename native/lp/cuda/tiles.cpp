#include "lp/cuda/tiles.h"

#include <algorithm>

namespace incumbent {
namespace {

/// Merges runs of middling rows. Neighbouring rows tend to gather from the same lines of the vector, and a
/// stack has many more of them share a cache than a run does.
class Stacker {
 public:
  /// A thread walks its row alone, and must be done before the rest of the sweep is.
  explicit Stacker(int entries) : longestAllowed_(std::min(entries / kEntriesPerStep, kLongestRow)) {}

  void add(const Tile& run, int longest) {
    const int mean = (run.end - run.begin) / run.rows;
    if (mean < kLeastMean || longest > std::min(2 * mean, longestAllowed_)) return;
    if (run.firstRow != open_.firstRow + open_.rows || open_.rows + run.rows > kBlockThreads) close();
    open_ = open_.rows == 0 ? run : Tile{open_.firstRow, open_.rows + run.rows, open_.begin, run.end};
  }

  std::vector<Tile> finish() {
    close();
    return std::move(stacks_);
  }

 private:
  static constexpr int kLeastMean = 16, kLongestRow = 256, kEntriesPerStep = 65'536;

  void close() {
    if (open_.rows >= kBlockThreads / 2) stacks_.push_back(open_);
    open_ = {};
  }

  int longestAllowed_;
  Tile open_{};
  std::vector<Tile> stacks_;
};

}  // namespace

Tiling cutIntoTiles(const CsrView& matrix) {
  // A run ends early if one thread would have to add more than this, while the rest of its block waits.
  constexpr int kMostPerLane = kTileEntries / kWarpThreads;
  std::vector<Tile> segments, runs;
  Stacker stacker(matrix.start.back());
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
    int longest = 0;
    for (; end < matrix.rows() && end - first < kBlockThreads; ++end) {
      const int withNext = std::max(longest, matrix.length(end));
      if (matrix.start[end + 1] - begin > kTileEntries) break;
      if (withNext > kMostPerLane && withNext > kMostPerLane << laneShift(end + 1 - first)) break;
      longest = withNext;
    }
    runs.push_back({first, end - first, begin, matrix.start[end]});
    stacker.add(runs.back(), longest);
  }
  segments.insert(segments.end(), runs.begin(), runs.end());  // The slowest blocks start first.
  return {std::move(segments), stacker.finish()};
}

std::vector<Tile> Tiling::stacked() const {
  const auto firstRun = std::ranges::find_if_not(tiles, &Tile::isSegment);
  std::vector<Tile> merged(tiles.begin(), firstRun);
  merged.insert(merged.end(), stacks.begin(), stacks.end());
  auto stack = stacks.begin();
  for (auto run = firstRun; run != tiles.end(); ++run) {
    while (stack != stacks.end() && stack->firstRow + stack->rows <= run->firstRow) ++stack;
    if (stack == stacks.end() || run->firstRow < stack->firstRow) merged.push_back(*run);
  }
  return merged;
}

}  // namespace incumbent
