#include "lp/convexity/test.h"

#include <algorithm>
#include <utility>

#include "factor/ldl.h"
#include "lp/convexity/rounding.h"
#include "lp/convexity/tuning.h"

namespace incumbent::convexity {
namespace {

Variables furthestMoving(const std::vector<double>& direction) {
  double longest = 0;
  for (const double step : direction) longest = std::max(longest, std::abs(step));
  Variables moving;
  for (int j = 0; j < std::ssize(direction); ++j) {
    if (std::abs(direction[j]) >= 0.1 * longest) moving.push_back(j);
  }
  std::ranges::stable_sort(moving,
                           [&](int a, int b) { return std::abs(direction[a]) > std::abs(direction[b]); });
  return moving;
}

}  // namespace

template <class Visit>
void Test::forProducts(const Visit& visit) const {
  stop_.throwIfRequested();
  for (int i = 0; i < lower_.rows(); ++i) {
    for (int k = lower_.start[i]; k < lower_.start[i + 1]; ++k) {
      if (lower_.index[k] != i && lower_.value[k] != 0) visit(i, lower_.index[k], k);
    }
  }
}

Test::Test(const LinearProblem& problem, ParallelFor parallel, const StopFlag& stop)
    : lower_(problem.quadratic),
      parallel_(std::move(parallel)),
      stop_(stop),
      diagonal_(lower_.rows()),
      values_(lower_.value.size()) {
  const int size = lower_.rows();
  for (int i = 0; i < size; ++i) {
    int first = i;
    for (int k = lower_.start[i]; k < lower_.start[i + 1]; ++k) {
      if (lower_.index[k] == i) diagonal_[i] = problem.sign * lower_.value[k];
      first = std::min(first, lower_.index[k]);
    }
    envelopeWork_ += 0.5 * (i - first) * (i - first);
  }
  // Side by side, since they are read and written at random.
  struct Variable {
    double neighbour = 0, scale = 0, squares = 0, sizes = 0, stepSquares = 0;
  };
  std::vector<Variable> variables(size);
  if (const auto [least, most] = std::ranges::minmax(diagonal_); least <= tuning::kVanishingDiagonal * most) {
    forProducts([&](int i, int j, int) {
      variables[i].neighbour = std::max(variables[i].neighbour, diagonal_[j]);
      variables[j].neighbour = std::max(variables[j].neighbour, diagonal_[i]);
    });
  }
  for (int j = 0; j < size; ++j) {
    const double unit = std::max(diagonal_[j], tuning::kVanishingDiagonal * variables[j].neighbour);
    diagonal_[j] = unit > 0 ? diagonal_[j] / unit : diagonal_[j] < 0 ? -1 : 0;
    variables[j].scale = unit > 0 ? 1 / std::sqrt(unit) : HUGE_VAL;
  }
  const Rounding rounding = roundingOf(lower_);
  forProducts([&](int i, int j, int k) {
    const double value = values_[k] =
        std::clamp(problem.sign * lower_.value[k] * variables[i].scale * variables[j].scale, -2.0, 2.0);
    const double step = std::abs(value) * (rounding.share + rounding.step / std::abs(lower_.value[k]));
    for (const int end : {i, j}) {
      variables[end].squares += value * value, variables[end].sizes += std::abs(value);
      variables[end].stepSquares += step * step;
    }
    if (std::abs(value) > 1.01) pair_ = {j, i};
  });
  for (int j = 0; j < size; ++j) {
    const double norm = std::sqrt(1 + variables[j].squares);
    diagonal_[j] += std::clamp(tuning::kShareOfSteps * std::sqrt(variables[j].stepSquares),
                               tuning::kEntryRounding * norm, tuning::kMostEntryRounding * norm);
    sizes_.push_back(variables[j].sizes);
  }
}

std::optional<Variables> Test::tryCheaply() {
  if (std::ranges::equal(diagonal_, sizes_, std::greater_equal())) return Variables{};
  Variables negative;
  for (int j = 0; j < lower_.rows(); ++j) {
    if (diagonal_[j] < 0) negative.push_back(j);
  }
  if (!negative.empty() || !pair_.empty()) return negative.empty() ? pair_ : negative;
  const double most = tuning::kFactorWorkPerEntry * values_.size();
  if (envelopeWork_ > most && values_.size() >= tuning::kFewEntries) return std::nullopt;
  return factorizeWithin(
      {envelopeWork_ <= most ? tuning::kCheapWork + most : tuning::kCheapWork, tuning::kMostFill});
}

std::optional<Variables> Test::factorizeWithin(factor::Cost most) const {
  auto structure = factor::analyse(lower_, most, stop_);
  if (!structure) return std::nullopt;
  factor::Ldl ldl(std::move(*structure));
  const int failures = ldl.factorize(values_, diagonal_, lower_.rows(), parallel_, stop_);
  return failures > 0 ? furthestMoving(ldl.directionOfFailure()) : Variables{};
}

Variables Test::finish(const MakeSearch& makeSearch, double speed) {
  const std::unique_ptr<Search> search = makeSearch({lower_.start, lower_.index, values_}, diagonal_);
  const double most = std::min<double>(
      tuning::kMostIterations, tuning::kFewestIterations + speed * tuning::kIterationWork / values_.size());
  bool hasFactorized = false;
  double residual = std::sqrt(lower_.rows());
  for (int done = 0; done < most; done += tuning::kIterationsAtATime) {
    const double before = residual;
    for (int iteration = 0; iteration < tuning::kIterationsAtATime; ++iteration) {
      stop_.throwIfRequested();
      if (!search->iterate()) return furthestMoving(search->direction());
      if ((residual = search->leastResidual()) <= tuning::kConclusiveResidual) return {};
    }
    const double needed = tuning::kIterationsAtATime * std::log(residual / tuning::kConclusiveResidual) /
                          std::log(before / residual);
    if (done + 2 * tuning::kIterationsAtATime + needed <= most || std::exchange(hasFactorized, true))
      continue;
    if (auto found = factorizeWithin(
            {tuning::kLeastFactorWork + tuning::kFactorWorkPerEntry * values_.size(), tuning::kMostFill}))
      return *found;
  }
  return {};
}

}  // namespace incumbent::convexity
