#include "tree/diving.h"

#include "tree/tuning.h"

namespace incumbent::tree {
namespace {

/// Puts a subproblem back as it was.
class Excursion {
 public:
  explicit Excursion(Subproblem& sub) : level(sub.level()), sub_(sub), x_(sub.x), objective_(sub.objective) {
    sub.saveLp(lp_);
  }

  void end() {
    sub_.backtrack(level);
    sub_.restoreLp(lp_);
    sub_.x = x_, sub_.objective = objective_;
  }
  bool isRefuted() const { return sub_.level() < level || sub_.commons.clauses.isExhausted; }

  const int level;

 private:
  Subproblem& sub_;
  simplex::Simplex::State lp_;
  const std::vector<double> x_;
  const double objective_;
};

/// The lowest rank goes first.
struct Rounding {
  double rank;
  Literal literal;
};

Rounding roundingOf(Subproblem& sub, const Pseudocosts& costs, DiveRule rule, std::span<const double> guide,
                    int j) {
  const double value = sub.x[j], down = value - std::floor(value), up = 1 - down, cost = sub.lp().slope(j);
  const auto going = [&](bool isUp, double rank) {
    return Rounding{rank, isUp ? atLeast(j, std::ceil(value)) : atMost(j, std::floor(value))};
  };
  switch (rule) {
    case DiveRule::kUpward:
      return going(true, up);
    case DiveRule::kPseudocost: {
      const double ofUp = 1e-9 + up * costs.gains.of(2 * j), ofDown = 1e-9 + down * costs.gains.of(2 * j + 1);
      const bool isUp = down > 0.7 || (down > 0.3 && ofUp < ofDown);
      return going(isUp, isUp ? ofUp / ofDown * std::sqrt(up) : ofDown / ofUp * std::sqrt(down));
    }
    case DiveRule::kGuided:
      if (!guide.empty()) return going(guide[j] > value, guide[j] > value ? up : down);
      [[fallthrough]];
    case DiveRule::kVectorLength:
      return going(cost >= 0,
                   (1e-9 + std::abs(cost)) * (cost >= 0 ? up : down) / (1 + sub.lp().lp().columns.length(j)));
    case DiveRule::kFractional:
      return going(up < down, std::min(up, down));
    default:
      return going(up < 0.7, -sub.conflictScore[2 * j] - sub.conflictScore[2 * j + 1] + 1e-9 * up);
  }
}

/// Fixes each integer at the value nearest to its target that the others leave. False at the first conflict.
bool fixAndPropagate(Subproblem& sub, std::span<const int> order, std::vector<double>& target) {
  bool holds = true;
  for (const int j : order) {
    for (const bool isUpper : {false, true}) {
      target[j] = holds ? std::clamp(std::round(target[j]), sub.domain().lower(j), sub.domain().upper(j))
                        : std::round(target[j]);
      const Literal literal = isUpper ? atMost(j, target[j]) : atLeast(j, target[j]);
      holds = holds && (sub.domain().isTrue(literal) || sub.decide(literal));
    }
  }
  return holds;
}

}  // namespace

void dive(Subproblem& sub, const Pseudocosts& costs, DiveRule rule, int64_t work, std::minstd_rand& random) {
  Excursion excursion(sub);
  const std::vector<double> guide = sub.commons.incumbent.guide();
  const int64_t end = sub.work() + work;
  std::uniform_real_distribution<double> noise(1, 1.1);
  for (int conflicts = 0;
       conflicts <= tuning::kMostDiveConflicts && !excursion.isRefuted() && sub.work() < end;) {
    const std::vector<int> fractional = sub.fractionals();
    if (fractional.empty()) {
      sub.offerPoint();
      break;
    }
    sub.tryRounding(fractional);
    Rounding best{HUGE_VAL, {}};
    for (const int j : fractional) {
      Rounding rounding = roundingOf(sub, costs, rule, guide, j);
      if ((rounding.rank *= noise(random)) < best.rank) best = rounding;
    }
    if (best.rank == HUGE_VAL) break;

    // After a dead end the learned clause usually turns the decision round, and otherwise that is done here.
    const auto solved = [&] { return sub.evaluate({.isExact = false, .work = end - sub.work()}); };
    const int level = sub.level();
    Verdict verdict = sub.decide(best.literal) ? solved() : Verdict::kPruned;
    for (bool isFirst = true; verdict == Verdict::kPruned && !excursion.isRefuted() &&
                              ++conflicts <= tuning::kMostDiveConflicts;) {
      const bool turns =
          std::exchange(isFirst, false) && sub.level() == level && !sub.domain().isFalse(best.literal);
      verdict = (turns ? sub.decide(negation(best.literal)) : sub.propagate()) ? solved() : Verdict::kPruned;
    }
    if (verdict != Verdict::kOpen) break;
  }
  excursion.end();
}

void pump(Subproblem& sub, int64_t work, std::minstd_rand& random) {
  const Model& model = sub.commons.model;
  Excursion excursion(sub);
  const int64_t end = sub.work() + work;
  std::vector<int> integers;
  double costNorm = 0;
  for (int j = 0; j < model.columns(); ++j) {
    if (model.integer[j] == kInteger && !sub.isFixed(j)) integers.push_back(j);
    costNorm += model.objective[j] * model.objective[j];
  }
  if (integers.empty()) return;
  std::vector<double> point = sub.x, target, costs(model.columns());
  std::vector<std::vector<double>> earlier;
  std::uniform_real_distribution<double> share(0, 1);
  for (double weight = tuning::kPumpDecay; sub.work() < end && !excursion.isRefuted();
       weight *= tuning::kPumpDecay) {
    std::ranges::shuffle(integers, random);
    std::ranges::stable_sort(integers, {}, [&](int j) { return std::abs(point[j] - std::round(point[j])); });
    target.assign(point.size(), 0);
    for (const int j : integers) target[j] = std::floor(point[j] + 0.4 + 0.2 * share(random));
    // On a cycle, the values that the LP least agrees with are turned round.
    for (int turned = 0; std::ranges::count(earlier, target) && turned < 10 + 20 * share(random); ++turned) {
      const int j = integers[integers.size() - 1 - std::min<size_t>(integers.size() - 1, random() % 50)];
      target[j] += point[j] > target[j] || target[j] == sub.domain().lower(j) ? 1 : -1;
    }
    earlier.push_back(target);
    if (earlier.size() > 5) earlier.erase(earlier.begin());

    if (fixAndPropagate(sub, integers, target) &&
        sub.evaluate({.isExact = false, .work = end - sub.work()}) == Verdict::kOpen) {
      if (sub.fractionals().empty() && sub.offerPoint()) break;
    }
    sub.backtrack(excursion.level);
    if (excursion.isRefuted()) break;

    const double ofObjective = costNorm > 0 ? weight * std::sqrt(integers.size() / costNorm) : 0;
    for (int j = 0; j < model.columns(); ++j) costs[j] = ofObjective * model.objective[j];
    for (const int j : integers) {
      const double towards = target[j] <= sub.domain().lower(j)   ? 1
                             : target[j] >= sub.domain().upper(j) ? -1
                                                                  : 0;
      costs[j] += (1 - weight) * towards;
    }
    if (!sub.minimize(costs, end - sub.work(), point)) break;
  }
  excursion.end();
}

}  // namespace incumbent::tree
