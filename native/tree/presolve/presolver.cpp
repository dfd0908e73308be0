#include "tree/presolve/presolver.h"

#include <numeric>
#include <ranges>
#include <stdexcept>

#include "presolve/presolve.h"
#include "tree/tuning.h"

namespace incumbent::tree {
namespace {

template <class T>
std::vector<T> picked(const std::vector<T>& all, std::span<const int32_t> kept) {
  std::vector<T> values;
  for (const int j : kept) values.push_back(all[j]);
  return values;
}

double sizeOf(const Model& model) { return model.rows() + model.columns(); }

/// Takes the switches out of a model, and carries out those whose binaries are fixed.
std::vector<Switch> takeOpenSwitches(Model& model) {
  std::vector<Switch> open;
  for (const Switch it : std::exchange(model.switches, {})) {
    const int j = it.side / 2;
    if (model.lower[j] < model.upper[j]) {
      open.push_back(it);
    } else if ((model.lower[j] > 0.5) != it.side % 2) {
      model.upper[it.slack] = 0;
    }
  }
  return open;
}

/// Gives the kept columns their part of Q, and moves that of the fixed ones into the costs and the constant.
void carryQuadratic(const Model& from, const presolve::ReducedProblem& reduced, Model& to) {
  std::vector<double> fixed(from.columns());
  reduced.restorePrimal(std::vector<double>(to.columns()), fixed);
  std::vector<int> placeOf(from.columns(), -1);
  for (int at = 0; const int j : reduced.columns()) placeOf[j] = at++, fixed[j] = 0;
  to.quadratic = {{0}, {}, {}};
  for (int i = 0; i < from.columns(); ++i) {
    forEntries(from.quadratic, i, [&](int j, double value) {
      if (placeOf[i] >= 0 && placeOf[j] >= 0) {
        to.quadratic.index.push_back(placeOf[j]), to.quadratic.value.push_back(value);
      } else if (placeOf[i] >= 0 || placeOf[j] >= 0) {
        to.objective[std::max(placeOf[i], placeOf[j])] += value * (fixed[i] + fixed[j]);
      } else {
        to.offset += (i == j ? value / 2 : value) * fixed[i] * fixed[j];
      }
    });
    if (placeOf[i] >= 0) to.quadratic.start.push_back(static_cast<int>(to.quadratic.index.size()));
  }
}

}  // namespace

bool Presolver::reduce(Presolved& current, const StopFlag& stop, bool reduces) {
  Stage& stage = stages_.emplace_back(Stage{std::move(current.model), {}});
  stage.reduced = presolve::reduceForTree(stage.input.view(), reduces, stop);
  if (!stage.reduced) return stages_.pop_back(), false;
  current.model = Model(stage.reduced->problem());
  current.model.offset += stage.input.offset;
  if (stage.input.isQuadratic()) carryQuadratic(stage.input, *stage.reduced, current.model);
  current.origins = picked(current.origins, stage.reduced->columns());
  stage.input.matrix = stage.input.quadratic = {};  // Restoring a point does not read them.
  return true;
}

std::optional<Presolved> Presolver::run(Model given, bool reduces, const StopFlag& stop) {
  Presolved current{std::move(given), {}, {}};
  Model& model = current.model;
  current.origins.resize(model.columns());
  std::iota(current.origins.begin(), current.origins.end(), 0);
  // No reduction knows of switches, or of a quadratic objective.
  reduces &= model.switches.empty() && !model.isQuadratic();
  const bool isFirst = stages_.empty();
  const std::vector<Switch> switches = takeOpenSwitches(model);
  if (!reduce(current, stop, reduces)) return std::nullopt;
  const auto placeOf = [&](int j) {
    const auto found = std::ranges::lower_bound(current.origins, j);
    if (found == current.origins.end() || *found != j)
      throw std::logic_error("presolve removed a switch's column");
    return static_cast<int>(found - current.origins.begin());
  };
  for (const Switch it : switches)
    model.switches.push_back({2 * placeOf(it.side / 2) + it.side % 2, placeOf(it.slack)});
  if (isFirst && model.isQuadratic()) tightenByPerspective(model, stop);
  if (!reduces) {
    current.implications.resize(2 * model.columns());
    return current;
  }
  markImpliedIntegers(model, stop);
  current.orderings = breakSymmetry(model, stop);
  for (int round = 0; round < tuning::kMostPresolveRounds; ++round) {
    const double before = sizeOf(model);
    if (!roundRowLimits(model) || !probe(model, current.implications, stop)) return std::nullopt;
    mergeCliques(model, current.implications, stop);
    fixDominatedColumns(model, stop);
    const int columns = model.columns();
    if (!reduce(current, stop)) return std::nullopt;
    if (model.columns() < columns) current.implications.clear();
    if (sizeOf(model) >= (1 - tuning::kLeastPresolveGain) * before) break;
  }
  if (current.implications.empty() && !probe(model, current.implications, stop)) return std::nullopt;
  return current;
}

std::vector<double> Presolver::restore(std::vector<double> x) const {
  for (const Stage& stage : stages_ | std::views::reverse) {
    std::vector<double> whole(stage.input.columns());
    stage.reduced->restorePrimal(x, whole);
    x = std::move(whole);
  }
  return x;
}

std::vector<double> Presolver::project(std::vector<double> x) const {
  for (const Stage& stage : stages_) x = picked(x, stage.reduced->columns());
  return x;
}

}  // namespace incumbent::tree
