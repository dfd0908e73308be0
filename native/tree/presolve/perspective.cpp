// Where a binary w holds x at zero unless it is one, d·x² has the same values as
//   d·((x − p·w)² + 2p·x − p²·w)
// for any p, and is larger in between. The best p gives the bound of the perspective d·x²/w, with no new row
// or column (Frangioni, Furini and Gentile, 2017). A binary is its own such w, which makes its square linear.
#include <map>

#include "simplex/simplex.h"
#include "tree/presolve/diagonal.h"
#include "tree/presolve/reductions.h"
#include "tree/tuning.h"

namespace incumbent::tree {
namespace {

struct SemiContinuous {
  int column, binary;
  bool isOffAtOne;
  double curvature = 0, level = 0;  ///< 2d and p.
  /// The rows that tie the two.
  std::vector<int> links{};

  double onShare(double value) const { return isOffAtOne ? 1 - value : value; }
};

std::vector<SemiContinuous> findSemiContinuous(const Model& model) {
  struct Ties {
    bool holdsAbove = false, holdsBelow = false;
    std::vector<int> rows;
  };
  // By column, and by the side of a binary.
  std::map<std::pair<int, int>, Ties> ties;
  const Csr& matrix = model.matrix;
  for (int i = 0; i < model.rows(); ++i) {
    for (int own = 0; own < 2 && matrix.length(i) == 2; ++own) {
      const int k = matrix.start[i] + own, other = matrix.start[i] + 1 - own;
      if (model.isBinary(matrix.index[k]) || !model.isBinary(matrix.index[other])) continue;
      for (const int value : {0, 1}) {
        Ties& found = ties[{matrix.index[k], 2 * matrix.index[other] + 1 - value}];
        const bool isPositive = matrix.value[k] > 0;
        (isPositive ? found.holdsAbove : found.holdsBelow) |=
            model.rowUpper[i] <= value * matrix.value[other];
        (isPositive ? found.holdsBelow : found.holdsAbove) |=
            model.rowLower[i] >= value * matrix.value[other];
        found.rows.push_back(i);
      }
    }
  }
  std::vector<SemiContinuous> found;
  for (const auto& [key, tie] : ties) {
    const auto [j, side] = key;
    const bool isHeld = (tie.holdsAbove || model.upper[j] <= 0) && (tie.holdsBelow || model.lower[j] >= 0);
    if (isHeld && (found.empty() || found.back().column != j))
      found.push_back({j, side / 2, side % 2 == 0, 0, 0, tie.rows});
  }
  for (int j = 0; j < model.columns(); ++j) {
    if (model.isBinary(j)) found.push_back({j, j, false, 0, 1});
  }
  return found;
}

void addTerms(Model& model, const std::vector<SemiContinuous>& variables) {
  std::vector<std::vector<Term>> added(model.columns());
  for (const SemiContinuous& it : variables) {
    // w = constant + way · binary, and w² − w is the same in the binary.
    const double constant = it.isOffAtOne, way = it.isOffAtOne ? -1 : 1, weight = it.curvature * it.level;
    const auto [column, row] = std::minmax(it.column, it.binary);
    if (row == column) {
      added[row].push_back({row, -it.curvature}), model.objective[row] += it.curvature / 2;
      continue;
    }
    added[row].push_back({column, -way * weight}), added[it.binary].push_back({it.binary, weight * it.level});
    model.objective[it.column] += (1 - constant) * weight,
        model.objective[it.binary] -= weight * it.level / 2;
  }
  Csr sum{{0}, {}, {}};
  simplex::SparseVector row(model.columns());
  for (int i = 0; i < model.columns(); ++i) {
    forEntries(model.quadratic, i, [&](int j, double value) { row.add(j, value); });
    for (const auto [j, value] : added[i]) row.add(j, value);
    for (const int j : row.nonzeros()) {
      if (std::abs(row[j]) > 1e-100) sum.index.push_back(j), sum.value.push_back(row[j]);
    }
    sum.start.push_back(static_cast<int>(sum.index.size()));
    row.clear();
  }
  model.quadratic = std::move(sum);
}

/// The best p for each, were the relaxation's duals to stay as they are.
std::vector<double> levelsAt(const Model& model, const simplex::Simplex& lp,
                             const std::vector<SemiContinuous>& variables) {
  std::vector<bool> isLink(model.rows());
  std::vector<int> sharers(model.columns());
  for (const SemiContinuous& it : variables) {
    for (const int i : it.links) isLink[i] = true;
    sharers[it.binary] += it.column != it.binary;
  }
  std::vector<double> price = model.objective, levels;
  for (int i = 0; i < model.rows(); ++i) {
    if (!isLink[i]) forEntries(model.matrix, i, [&](int j, double value) { price[j] -= value * lp.dual(i); });
  }
  for (const SemiContinuous& it : variables) {
    const double on = it.onShare(lp.value(it.binary)), x = lp.value(it.column);
    const double cost = (it.isOffAtOne ? -1 : 1) * price[it.binary] / sharers[it.binary];
    const double way = x != 0 ? x : model.upper[it.column] > 0 ? 1 : -1;
    const bool isFractional = on > tuning::kWhole && on < 1 - tuning::kWhole;
    levels.push_back(it.column == it.binary ? 1
                     : isFractional         ? x / on
                     : cost > 0             ? std::copysign(std::sqrt(2 * cost / it.curvature), way)
                                            : it.level);
  }
  return levels;
}

/// The relaxation's optimum is concave in p, so p is moved part of the way to its next guess while that
/// gains.
void chooseLevels(const Model& model, std::vector<SemiContinuous>& best, const StopFlag& stop) {
  std::vector<SemiContinuous> tried = best;
  std::vector<double> x(model.columns()), guess;
  simplex::Basis basis;
  double bound = -HUGE_VAL, share = 0.5;
  int64_t work = tuning::kPerspectiveWork;
  for (int round = 0; round < tuning::kMostPerspectiveRounds && share > 0.01; ++round) {
    Model relaxed = model;
    addTerms(relaxed, tried);
    simplex::Simplex lp(std::make_shared<simplex::ScaledLp>(relaxed.view(), stop), stop);
    if (round > 0) lp.setBasis(basis), lp.setPoint(x);
    if (lp.solve({.work = work}) != simplex::Status::kOptimal) return;
    work -= lp.work() + 50 * std::ssize(relaxed.quadratic.value);
    if (const double gain = lp.objective() - bound; gain > 0) {
      best = tried, bound = lp.objective(), basis = lp.basis(), guess = levelsAt(model, lp, best);
      for (int j = 0; j < model.columns(); ++j) x[j] = lp.value(j);
      if (gain <= tuning::kLeastPerspectiveGain * std::abs(bound + model.offset)) return;
    } else {
      share /= 3;
    }
    for (size_t at = 0; at < best.size(); ++at) tried[at].level = std::lerp(best[at].level, guess[at], share);
  }
}

}  // namespace

void tightenByPerspective(Model& model, const StopFlag& stop) {
  std::vector<SemiContinuous> variables = findSemiContinuous(model);
  std::vector<bool> wanted(model.columns());
  for (const SemiContinuous& it : variables) wanted[it.column] = true;
  const std::vector<double> diagonal = extractDiagonal(model.quadratic.view(), wanted, stop);
  for (SemiContinuous& it : variables) it.curvature = diagonal[it.column];
  std::erase_if(variables, [](const SemiContinuous& it) { return it.curvature == 0; });
  if (std::ranges::any_of(variables, [](const SemiContinuous& it) { return it.column != it.binary; }))
    chooseLevels(model, variables, stop);
  addTerms(model, variables);
}

}  // namespace incumbent::tree
