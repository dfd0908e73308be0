// Chooses how a scaled matrix is held, from its shape alone, and moves it there.
#pragma once

#include "lp/cuda/layout_passes.h"
#include "lp/cuda/load.cuh"

namespace incumbent {

template <class Value>
class LayoutChooser {
 public:
  LayoutChooser(Launcher& launcher, CudaMatrix& matrix)
      : launcher_(launcher), matrix_(matrix), from_(matrix.tiled->view) {}

  /// Each move allocates all that it needs before it changes the matrix, so a full card leaves the tiles.
  void run() try {
    if (tryStrips()) return;
    keepAlignedStacks(matrix_.tiled->tiling.stacks);
    if (!matrix_.tiled->tiling.stacks.empty()) stack(*matrix_.tiled);
  } catch (const CudaError& error) {
    if (error.status != cudaErrorMemoryAllocation) throw;
    matrix_.tiled->tiling.stacks.clear();
  }

 private:
  /// A smaller matrix is swept in about the time that it takes to fill the panels.
  static constexpr int kLeastEntries = 700'000;
  static constexpr double kLeastFill = 0.8;
  /// Shorter rows cannot fill a strip that far.
  static constexpr int kLeastMeanRow = kLeastFill * kLaneEntries;
  /// A piece costs a sum that is written, and then gathered.
  static constexpr int kLeastMeanPiece = 8;
  /// Narrow panels are copied to shared memory. That pays if a column has this many entries, and if rows
  /// range so far that they have this many times the pieces that wide panels would give them.
  static constexpr double kLeastReuse = 4, kLeastSpread = 1.5;

  bool tryStrips() {
    if (from_.entries < kLeastEntries || from_.entries / from_.rows < kLeastMeanRow) return false;
    const auto changes = launcher_.totalsOf(from_.entries, CountPanelChanges{{}, from_.index});
    const double narrow = changes.narrow + from_.rows, wide = changes.wide + from_.rows;
    const bool paysToCopy = from_.entries >= kLeastReuse * matrix_.columns && narrow >= kLeastSpread * wide;
    return (paysToCopy && tryPieces(kNarrowPanelShift, narrow)) || tryWholeRows() ||
           tryPieces(kWidePanelShift, wide);
  }

  bool tryWholeRows() {
    if (matrix_.columns > 1 << kWidePanelShift) return false;
    const std::vector<int32_t> start = launcher_.fetch(matrix_.tiled->start);
    const auto isTooLong = [](int begin, int end) { return end - begin > kStripEntries; };
    if (std::ranges::adjacent_find(start, isTooLong) != start.end()) return false;
    const StripPlan plan = planWholeRows(start);
    if (plan.fill() < kLeastFill) return false;
    matrix_.stripped = makeStrips(plan, kWidePanelShift);
    matrix_.tiled.reset();
    return true;
  }

  PiecePlan cutIntoPieces(int shift) {
    const int words = from_.entries / 32 + 1;
    const auto changes = launcher_.array<uint32_t>(words);
    launcher_.each(words, MarkPanelChanges{{}, from_.index, from_.entries, shift, changes.data()});
    const Stretches stretches =
        findStretches(launcher_.fetch(matrix_.tiled->start), launcher_.fetch(changes));
    const int count = stretches.firstOfRow.back();
    const auto panels = launcher_.arrayOf(std::span(stretches.start).first(count));
    launcher_.each(count, FindPanels{{}, from_.index, shift, panels.data()});
    return planPieces(stretches, launcher_.fetch(panels), ((matrix_.columns - 1) >> shift) + 1);
  }

  bool tryPieces(int shift, double estimatedPieces) {
    if (from_.entries < kLeastMeanPiece * estimatedPieces) return false;
    const PiecePlan plan = cutIntoPieces(shift);
    if (plan.pieces.fill() < kLeastFill) return false;
    HeldStrips pieces = makeStrips(plan.pieces, shift);
    const std::vector<float> ones(plan.index.size(), 1);
    HeldTiles adders =
        makeTiles(launcher_, plan.start, launcher_.arrayOf(plan.start), launcher_.arrayOf(plan.index),
                  launcher_.arrayOf(std::as_bytes(std::span(ones))), true);
    matrix_.pieceSums = launcher_.array<double>(ones.size());
    matrix_.stripped = std::move(pieces);
    matrix_.tiled = std::move(adders);
    return true;
  }

  HeldStrips makeStrips(const StripPlan& plan, int shift) {
    const int count = static_cast<int>(plan.strips.size());
    auto strips = launcher_.arrayOf(plan.strips);
    auto panelStart = launcher_.arrayOf(plan.panelStart);
    auto column = launcher_.array<uint16_t>(plan.strips.size() * kStripEntries);
    auto values = launcher_.array<std::byte>(plan.strips.size() * kStripEntries * sizeof(Value));
    const auto start = launcher_.arrayOf(plan.start), source = launcher_.arrayOf(plan.source);
    launcher_.each(
        count * kWarpThreads,
        FillStrips<Value>{
            {}, from_, strips.data(), start.data(), source.data(), shift, column.data(), as<Value>(values)});
    const StripMatrix view{count,         matrix_.columns, shift,         strips.data(), panelStart.data(),
                           column.data(), values.data(),   from_.isNarrow};
    return {view, std::move(strips), std::move(panelStart), std::move(column), std::move(values)};
  }

  void keepAlignedStacks(std::vector<Tile>& stacks) {
    if (stacks.empty()) return;
    const auto held = launcher_.arrayOf(stacks);
    const auto verdicts = launcher_.array<uint8_t>(stacks.size());
    launcher_.each(static_cast<int>(stacks.size()),
                   JudgeStacks{{}, held.data(), from_.start, from_.index, verdicts.data()});
    const std::vector<uint8_t> isAligned = launcher_.fetch(verdicts);
    size_t kept = 0;
    for (size_t i = 0; i < stacks.size(); ++i) {
      if (isAligned[i]) stacks[kept++] = stacks[i];
    }
    stacks.resize(kept);
  }

  void stack(HeldTiles& tiled) {
    const auto stacks = launcher_.arrayOf(tiled.tiling.stacks);
    const int threads = static_cast<int>(tiled.tiling.stacks.size()) * kBlockThreads;
    const auto copy = launcher_.array<std::byte>(from_.entries * sizeof(Value));
    const std::vector<Tile> tiles = tiled.tiling.stacked();
    tiled.tiles = launcher_.arrayOf(tiles);
    const auto interleave = [&]<class T>(T* entries) {
      launcher_.each(from_.entries, CopyAs<T>{{}, entries, as<T>(copy)});
      launcher_.each(threads, Interleave<T>{{}, stacks.data(), from_.start, as<T>(copy), entries});
    };
    interleave(tiled.index.data());
    interleave(as<Value>(tiled.values));
    tiled.view.tiles = tiled.tiles.data();
    tiled.view.tileCount = static_cast<int>(tiles.size());
  }

  Launcher& launcher_;
  CudaMatrix& matrix_;
  const TiledMatrix from_;
};

inline void chooseLayout(Launcher& launcher, CudaMatrix& matrix) {
  if (matrix.tiled->view.isNarrow) return LayoutChooser<float>(launcher, matrix).run();
  LayoutChooser<double>(launcher, matrix).run();
}

}  // namespace incumbent
