#pragma once

#include <algorithm>

#include "mip/index_set.h"
#include "mip/walk/tight_walk.h"

namespace incumbent::mip {

/// A group of one lane.
struct Solo {
  static constexpr int kStepWork = 100, kLongestSearch = 256;

  bool leads() const { return true; }
  void settleSets() {}
  void forEach(int count, const auto& body) {
    for (int i = 0; i < count; ++i) body(i);
  }
  void forEachViolated(const auto& body) { violated.forEach(body); }
  double sum(int count, const auto& term) {
    double total = 0;
    forEach(count, [&](int i) { total += term(i); });
    return total;
  }
  RatedMove bestOf(int count, const auto& rated) {
    RatedMove best;
    forEach(count, [&](int i) {
      if (const RatedMove next = rated(i); next.beats(best)) best = next;
    });
    return best;
  }

  RatedMove bestMove(const auto& walk, const ModelView& model, int sources, int quota, const auto& open) {
    RatedMove best;
    forEach(sources, [&](int slot) {
      const Source source = open(slot);
      work += 2 * std::min(source.length, 4 * quota);
      forEach(std::min(quota, source.length), [&](int number) {
        const Move move = walk.candidate(source, number, quota);
        if (!move.exists()) return;
        Gain gain;
        const int begin = model.byColumn.start[move.column], end = model.byColumn.start[move.column + 1];
        for (int entry = begin; entry < end; ++entry) walk.addEntryGain(gain, entry, move.to - move.from);
        work += end - begin + 4;
        if (const RatedMove next = walk.rate(move, gain); next.beats(best)) best = next;
      });
    });
    return best;
  }

  IndexSet violated, improvable;
  int64_t work = 0;
};

}  // namespace incumbent::mip
