#include "factor/ldl.h"

#include <atomic>

#include "factor/dense.h"
#include "lp/cpu/vectorized.h"

namespace incumbent::factor {
namespace {

constexpr double kReplacedPivot = 1e128;

bool isReplaced(double pivot) { return std::abs(pivot) == kReplacedPivot; }

}  // namespace

/// Part 0 of a panel is its diagonal block, which must be done first. The others share the rows below.
struct PanelTask {
  Ldl& ldl;
  int at, parts;
  const int* position;
  double* scaled;

  HOST_DEVICE void operator()(int part) const {
    const Structure& structure = ldl.structure_;
    const Panel& panel = structure.panels[at];
    const Block target{ldl.values_.data() + panel.valuesAt, size_t(panel.height)};
    const auto rowOf = [&](int cut) {
      return panel.width + int(int64_t(panel.height - panel.width) * cut / (parts - 1));
    };
    const int begin = part == 0 ? 0 : rowOf(part - 1), end = parts == 1 ? panel.height : rowOf(part);
    for (size_t k = structure.updatesAt[at]; k < structure.updatesAt[at + 1]; ++k)
      update(structure.updates[k], target, begin, end);
    if (part == 0) factorizeDiagonal(panel, target);
    for (int row = std::max(begin, panel.width); row < end; row += kStripRows) {
      if (panel.width == 1) {
        for (int i = row; i < std::min(end, row + kStripRows); ++i) target.values[i] *= scaled[0];
      } else {
        solveStrip({target.values + row, target.stride}, std::min(kStripRows, end - row), panel.width,
                   scaled);
      }
    }
  }

  HOST_DEVICE void update(Update from, Block target, int begin, int end) const {
    const Panel& source = ldl.structure_.panels[from.source];
    const int* const rows = ldl.structure_.rowsOf(source).data() + from.offset;
    const Block block{ldl.values_.data() + source.valuesAt + from.offset, size_t(source.height)};
    const double* const pivots = ldl.pivots_.data() + source.first;
    int first = 0, last = source.height - from.offset;
    if (parts > 1) {
      const auto before = [&](int cut) {
        return int(std::partition_point(rows, rows + last, [&](int row) { return position[row] < cut; }) -
                   rows);
      };
      first = before(begin), last = before(end);
    }
    if (source.width == 1) {
      for (int j = 0; j < from.count; ++j) {
        double* const column = target.column(position[rows[j]]);
        const double factor = block.values[j] * pivots[0];
        for (int i = std::max(j, first); i < last; ++i) column[position[rows[i]]] -= factor * block.values[i];
      }
    } else if (first < last) {
      updateByTiles(block, pivots, source.width, rows, from.count, first, last, target);
    }
  }

  /// It also writes above the target's diagonal, where nothing reads.
  HOST_DEVICE void updateByTiles(Block block, const double* pivots, int depth, const int* rows, int columns,
                                 int first, int last, Block target) const {
    double packed[tuning::kWidestPanel * tuning::kWidestPanel], strip[tuning::kWidestPanel * kTileRows];
    for (int j = 0; j < columns; j += kTileColumns) {
      for (int k = 0; k < depth; ++k)
        *reinterpret_cast<Lanes*>(packed + j * depth + k * kTileColumns) =
            *lanesAt(block.column(k) + j) * pivots[k];
    }
    for (int i = first; i < last; i += kTileRows) {
      const int count = std::min(kTileRows, last - i), top = position[rows[i]];
      const bool isRun = count == kTileRows && position[rows[i + count - 1]] == top + count - 1;
      Block left{block.values + i, block.stride};
      if (columns > 2 * kTileColumns) {
        for (int k = 0; k < depth; ++k)
          std::memcpy(strip + k * kTileRows, left.column(k), kTileRows * sizeof(double));
        left = {strip, kTileRows};
      }
      for (int j = 0; j < std::min(columns, i + count); j += kTileColumns) {
        double tile[kTileColumns][kTileRows];
        multiplyTile(left, packed + j * depth, depth, tile);
        for (int across = 0; across < std::min(kTileColumns, columns - j); ++across) {
          double* const column = target.column(position[rows[j + across]]);
          if (isRun) {
            for (int half = 0; half < 2; ++half)
              reinterpret_cast<Lanes*>(column + top)[half] -= lanesAt(tile[across])[half];
          } else {
            for (int down = 0; down < count; ++down) column[position[rows[i + down]]] -= tile[across][down];
          }
        }
      }
    }
  }

  HOST_DEVICE void factorizeDiagonal(const Panel& panel, Block block) const {
    double* const pivots = ldl.pivots_.data() + panel.first;
    double* row = scaled;
    for (int j = 0; j < panel.width; ++j, row += j) {
      double* const column = block.column(j);
      for (int k = 0; k < j; ++k) {
        const double* const earlier = block.column(k);
        const double factor = row[k] = earlier[j] * pivots[k];
        for (int i = j; i < panel.width; ++i) column[i] -= factor * earlier[i];
      }
      const double sign = ldl.structure_.order[panel.first + j] < ldl.positives_ ? 1 : -1;
      pivots[j] = sign * column[j] > 1 / kReplacedPivot ? column[j] : sign * kReplacedPivot;
      const double inverse = row[j] = 1 / pivots[j];
      for (int i = j + 1; i < panel.width; ++i) column[i] *= inverse;
    }
  }
};

/// Solves with L·D, or with Lᵀ, in the order of the pivots.
struct SolveTask {
  Ldl& ldl;

  HOST_DEVICE void operator()(int isTransposed) const {
    const std::vector<Panel>& panels = ldl.structure_.panels;
    if (isTransposed) {
      for (size_t at = panels.size(); at-- > 0;) backward(panels[at]);
    } else {
      for (const Panel& panel : panels) forward(panel);
    }
  }

  HOST_DEVICE void forward(const Panel& panel) const {
    double *const x = ldl.permuted_.data(), *const own = ldl.gathered_.data();
    const int* const rows = ldl.structure_.rowsOf(panel).data();
    const double* column = ldl.values_.data() + panel.valuesAt;
    const bool gathers = panel.width >= kLanes && panel.height >= kStripRows;
    for (int i = 0; gathers && i < panel.height; ++i) own[i] = x[rows[i]];
    for (int j = 0; j < panel.width; ++j, column += panel.height) {
      const double value = gathers ? own[j] : x[panel.first + j];
      x[panel.first + j] = value / ldl.pivots_[panel.first + j];
      if (gathers) {
        for (int i = j + 1; i < panel.height; ++i) own[i] -= value * column[i];
      } else {
        for (int i = j + 1; i < panel.height; ++i) x[rows[i]] -= value * column[i];
      }
    }
    for (int i = panel.width; gathers && i < panel.height; ++i) x[rows[i]] = own[i];
  }

  HOST_DEVICE void backward(const Panel& panel) const {
    double *const x = ldl.permuted_.data(), *const own = ldl.gathered_.data();
    const int* const rows = ldl.structure_.rowsOf(panel).data();
    const bool gathers = panel.width >= kLanes && panel.height >= kStripRows;
    for (int i = panel.width; gathers && i < panel.height; ++i) own[i] = x[rows[i]];
    for (int j = panel.width - 1; j >= 0; --j) {
      const double* const column = ldl.values_.data() + panel.valuesAt + size_t(j) * panel.height;
      double value = x[panel.first + j];
      if (gathers) {
        own[j] = value -= dot(column + j + 1, own + j + 1, panel.height - j - 1);
      } else {
        for (int i = panel.height - 1; i > j; --i) value -= column[i] * x[rows[i]];
      }
      x[panel.first + j] = value;
    }
  }
};

Ldl::Ldl(Structure structure)
    : structure_(std::move(structure)),
      values_(structure_.values + kStripRows),
      pivots_(structure_.order.size()),
      permuted_(pivots_.size()),
      gathered_(pivots_.size()) {}

void Ldl::factorizePanel(int at, std::vector<int>& position, const ParallelFor& parallel) {
  const Panel& panel = structure_.panels[at];
  const std::span<const int> rows = structure_.rowsOf(panel);
  for (int i = 0; i < panel.height; ++i) position[rows[i]] = i;
  const int shares =
      static_cast<int>(std::min<double>({2.0 * parallel.threads, panel.work / tuning::kLeastTaskWork,
                                         double(panel.height - panel.width) / tuning::kWidestPanel}));
  double scaled[tuning::kWidestPanel * (tuning::kWidestPanel + 1) / 2];
  const PanelTask task{*this, at, parallel.threads > 1 && shares > 1 ? shares + 1 : 1, position.data(),
                       scaled};
  runVectorized(task, 0);
  parallel.forEach(task.parts - 1, [&](int share) { runVectorized(task, share + 1); });
}

int Ldl::factorize(std::span<const double> entries, std::span<const double> shift, int positives,
                   const ParallelFor& parallel, const StopFlag& stop) {
  positives_ = positives;
  std::ranges::fill(values_, 0);
  for (size_t k = 0; k < entries.size(); ++k) values_[structure_.places[k]] = entries[k];
  for (const Panel& panel : structure_.panels) {
    for (int j = 0; j < panel.width; ++j)
      values_[panel.valuesAt + size_t(j) * panel.height + j] += shift[structure_.order[panel.first + j]];
  }
  const auto& subtrees = structure_.subtrees;
  std::atomic<size_t> next = 0;
  parallel.forEach(std::min(parallel.threads, int(subtrees.size())), [&](int) {
    std::vector<int> position(pivots_.size());
    for (size_t run; (run = next++) < subtrees.size();) {
      for (int at = subtrees[run].first; at < subtrees[run].second; ++at) {
        if (structure_.panels[at].work > tuning::kLeastTaskWork) stop.throwIfRequested();
        factorizePanel(at, position, {});
      }
    }
  });
  std::vector<int> position(structure_.top.empty() ? 0 : pivots_.size());
  for (const int at : structure_.top) {
    if (structure_.panels[at].work > tuning::kLeastTaskWork) stop.throwIfRequested();
    factorizePanel(at, position, parallel);
  }
  return static_cast<int>(std::ranges::count_if(pivots_, isReplaced));
}

void Ldl::solve(std::span<double> x) {
  for (size_t j = 0; j < x.size(); ++j) permuted_[j] = x[structure_.order[j]];
  for (const int isTransposed : {0, 1}) runVectorized(SolveTask{*this}, isTransposed);
  for (size_t j = 0; j < x.size(); ++j) x[structure_.order[j]] = permuted_[j];
}

std::vector<double> Ldl::directionOfFailure() {
  std::ranges::fill(permuted_, 0);
  permuted_.at(std::ranges::find_if(pivots_, isReplaced) - pivots_.begin()) = 1;
  runVectorized(SolveTask{*this}, 1);
  std::vector<double> direction(permuted_.size());
  for (size_t j = 0; j < direction.size(); ++j) direction[structure_.order[j]] = permuted_[j];
  return direction;
}

}  // namespace incumbent::factor
