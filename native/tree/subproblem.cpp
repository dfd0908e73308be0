#include "tree/subproblem.h"

#include "tree/tuning.h"

namespace incumbent::tree {

using simplex::Status;

Subproblem::Subproblem(const Commons& shared, std::shared_ptr<const simplex::ScaledLp> lp, uint32_t seed)
    : commons(shared),
      x(shared.model.columns()),
      conflictScore(2 * x.size()),
      domain_(shared.model.view(), shared.stop),
      lp_(std::in_place, std::move(lp), shared.stop, seed),
      seed_(seed),
      isChanged_(x.size()) {}

void Subproblem::replaceLp(std::shared_ptr<const simplex::ScaledLp> lp, const simplex::Basis& basis) {
  earlierWork_ += lp_->work() + 20 * std::ssize(lp->rows.value);
  const int64_t iterations = lp_->iterations;
  lp_.emplace(std::move(lp), commons.stop, seed_).setBasis(basis);
  if (commons.model.isQuadratic()) lp_->setPoint(x);
  lp_->iterations = iterations;
  for (int j = 0; j < std::ssize(x); ++j) markChanged(j);
}

// The rows imply whatever propagation finds for a continuous variable, so the LP gets only the integers'
// bounds.
void Subproblem::markChanged(int j) {
  if (commons.model.integer[j] && !std::exchange(isChanged_[j], true)) changed_.push_back(j);
}

void Subproblem::passBoundsToLp() {
  for (const auto& trail = domain_.trail(); passedUpTo_ < trail.size();)
    markChanged(trail[passedUpTo_++].side / 2);
  for (const int j : changed_) {
    isChanged_[j] = false;
    lp_->setBounds(j, domain_.lower(j), domain_.upper(j));
    for (const Switch it : commons.model.switchesOf(j))
      lp_->setBounds(it.slack, 0, domain_.isTrue(binaryLiteral(it.side)) ? 0 : HUGE_VAL);
  }
  if (passedSinceSave_.size() < 4 * x.size())
    passedSinceSave_.insert(passedSinceSave_.end(), changed_.begin(), changed_.end());
  changed_.clear();
}

void Subproblem::saveLp(simplex::Simplex::State& into) {
  into = lp_->state();
  passedSinceSave_.clear();
}

void Subproblem::restoreLp(const simplex::Simplex::State& saved) {
  lp_->restore(saved);
  const bool isListCut = passedSinceSave_.size() >= 4 * x.size();
  for (int j = 0; isListCut && j < std::ssize(x); ++j) markChanged(j);
  for (const int j : passedSinceSave_) markChanged(j);
  passedSinceSave_.clear();
}

void Subproblem::backtrack(int level) {
  domain_.backtrack(level, [&](int j) {
    if (domain_.trail().size() <= passedUpTo_) markChanged(j);
  });
  passedUpTo_ = std::min(passedUpTo_, domain_.trail().size());
}

bool Subproblem::learnFromCauses() {
  analysis_.analyze(domain_, causes_);
  const std::vector<Literal>& clause = analysis_.clause;
  for (const int side : analysis_.sides) conflictScore[side] += bump_, conflictTotal += bump_;
  if ((bump_ /= tuning::kConflictDecay) > 1e50) {
    for (double& score : conflictScore) score /= bump_;
    conflictTotal /= std::exchange(bump_, 1);
  }
  backtrack(std::max(0, analysis_.level - 1));
  if (clause.size() <= tuning::kLongestSharedClause) commons.clauses.add({clause, analysis_.levels, this});
  if (!clause.empty() && clause.size() <= tuning::kLongestClause + tuning::kLongestClauseShare * x.size())
    domain_.learn(clause, analysis_.levels);
  return false;
}

// A convex objective is at least its linear part, so the cutoff limits that too.
bool Subproblem::propagate() {
  if (const double cutoff = commons.incumbent.cutoff(); cutoff < cutoff_)
    domain_.requireObjectiveAtMost(cutoff_ = cutoff);
  const int conflict = domain_.propagate();
  if (conflict == mip::Propagator::kNone) return true;
  causes_.clear();
  domain_.explain(conflict, static_cast<int>(domain_.trail().size()), causes_);
  return learnFromCauses();
}

bool Subproblem::decide(Literal literal) {
  if (!propagate() || domain_.isFalse(literal)) return false;
  domain_.decide(literal);
  return propagate();
}

bool Subproblem::assume(std::span<const Literal> literals) {
  for (const Literal literal : literals) {
    if (domain_.isFalse(literal)) {
      level() == 0 ? commons.clauses.add({{}, 0, this}) : backtrack(level() - 1);
      return false;
    }
    if (level() == 0 && !domain_.isTrue(literal)) commons.clauses.add({{literal}, 0, this});
    domain_.assume(literal);
  }
  return propagate();
}

bool Subproblem::isRootStale() const {
  return commons.clauses.units != unitsSeen_ || domain_.hasTooManyClauses() ||
         commons.incumbent.cutoff() < rootCutoff_;
}

bool Subproblem::returnToRoot() {
  backtrack(0);
  unitsSeen_ = commons.clauses.units;
  rootCutoff_ = commons.incumbent.cutoff();
  domain_.requireObjectiveAtMost(cutoff_ = rootCutoff_);
  for (auto& [literals, levels, author] : commons.clauses.since(nextClause_)) {
    if (author == this && literals.size() > 1) continue;
    if (std::ranges::any_of(literals, [&](Literal one) { return domain_.isTrue(one); })) continue;
    std::erase_if(literals, [&](Literal one) { return domain_.isFalse(one); });
    if (literals.empty()) return commons.clauses.isExhausted = true, false;
    domain_.learn(std::move(literals), levels);
  }
  if (!propagate()) return false;
  for (const auto& trail = domain_.trail(); passedUpTo_ < trail.size();)
    markChanged(trail[passedUpTo_++].side / 2);
  domain_.commitRoot();
  passedUpTo_ = 0;
  return !commons.clauses.isExhausted;
}

/// Finds the changes that the proof needs to exceed its limit, which it does by `surplus`.
void Subproblem::explainProof(double surplus) {
  const auto& trail = domain_.trail();
  std::vector<std::pair<double, int>> rises;
  for (int j = 0; j < std::ssize(x); ++j) {
    const double cost = proof.reducedCosts[j];
    const int side = 2 * j + (cost < 0), at = domain_.latestChange(side);
    if (cost == 0 || at < 0 || trail[at].level == 0 || !commons.model.integer[j]) continue;
    rises.emplace_back(std::abs(cost) * (trail[at].bound - domain_.rootBound(side)), at);
  }
  std::ranges::sort(
      rises, [](auto a, auto b) { return a.first < b.first || (a.first == b.first && a.second > b.second); });
  causes_.clear();
  for (const Switch it : commons.model.switches) {
    const int at = domain_.latestChange(it.side);
    if (proof.reducedCosts[it.slack] < 0 && at >= 0 && trail[at].level > 0) causes_.push_back(at);
  }
  surplus *= 1 - 1e-6;
  for (const auto& [rise, at] : rises) {
    if (rise < surplus) {
      surplus -= rise;
      continue;
    }
    // A general integer's earlier, weaker bound may do.
    const double weight = std::abs(proof.reducedCosts[trail[at].side / 2]);
    int needed = at;
    while (trail[needed].previous >= 0 && weight * (trail[at].bound - trail[needed].old) < surplus)
      needed = trail[needed].previous;
    surplus -= weight * (trail[at].bound - trail[needed].bound);
    if (trail[needed].level > 0) causes_.push_back(needed);
  }
  domain_.work += std::ssize(x) + 20 * std::ssize(rises);
}

bool Subproblem::prunes(Status status) {
  Incumbent& incumbent = commons.incumbent;
  double surplus = 0;
  if (status == Status::kInfeasible) {
    lp_->prove(proof, true);
    surplus = proof.bound - tuning::kLeastRayViolation;
  }
  if (!(surplus > 0)) {
    lp_->prove(proof, false);
    bound = std::max(bound, incumbent.roundedUp(proof.bound));
    surplus = proof.bound - incumbent.cutoff();
    if (!(bound > incumbent.limit())) return false;
  }
  if (surplus > 0) {
    explainProof(surplus);
    learnFromCauses();
  } else {
    incumbent.discard(bound);
    level() == 0 ? commons.clauses.add({{}, 0, this}) : backtrack(level() - 1);
  }
  return true;
}

void Subproblem::readPoint() {
  objective = 0;
  for (int j = 0; j < std::ssize(x); ++j) objective += commons.model.objective[j] * (x[j] = lp_->value(j));
  if (commons.model.isQuadratic()) objective = lp_->objective();
  // A binary whose switch the point ignores counts as fractional, so that all that branches or dives decides
  // it.
  for (const Switch it : commons.model.switches) {
    const int j = it.side / 2;
    if (!isFixed(j) && x[it.slack] > tuning::kLeastSlack &&
        std::abs(x[j] - (1 - it.side % 2)) <= tuning::kWhole)
      x[j] = 0.5;
  }
  domain_.work += 2 * std::ssize(x);
}

Verdict Subproblem::evaluate(simplex::Request request) {
  const Incumbent& incumbent = commons.incumbent;
  passBoundsToLp();
  bound = -HUGE_VAL;
  const double limit = incumbent.limit();
  request.cutoff = limit + tuning::kMostBoundLoss / 2 * incumbent.scale(limit);
  for (bool isRetry = false;;) {
    const Status status = lp_->solve(request);
    if (prunes(status)) return Verdict::kPruned;
    if (status == Status::kLimit || status == Status::kOptimal) readPoint();
    if (status == Status::kLimit) return Verdict::kUnfinished;
    // However little the perturbation has cost the bound, it may be what keeps the node from being pruned.
    const bool isTight =
        objective - proof.bound <= tuning::kMostBoundLoss * incumbent.scale(objective) && objective <= limit;
    if (status == Status::kOptimal && (isTight || request.isExact)) return Verdict::kOpen;
    if (status == Status::kUnbounded || isRetry) return Verdict::kUnknown;
    request.cutoff = HUGE_VAL;
    if (status == Status::kCutOff) continue;
    if (status != Status::kOptimal) lp_->reset();
    request.isExact = isRetry = true;
  }
}

bool Subproblem::minimize(std::span<const double> costs, int64_t work, std::vector<double>& point) {
  passBoundsToLp();
  lp_->setCosts(costs);
  const bool isSolved = lp_->solve({.isLinear = true, .work = work}) == Status::kOptimal;
  lp_->setCosts({});
  for (int j = 0; j < std::ssize(point); ++j) point[j] = lp_->value(j);
  domain_.work += 50 * std::ssize(x);
  return isSolved;
}

std::vector<double> Subproblem::restingPoint() const {
  std::vector<double> at(x.size());
  for (int j = 0; j < std::ssize(x); ++j) at[j] = proof.reducedCosts[j] > 0 ? lp_->lower(j) : lp_->upper(j);
  return at;
}

std::vector<Literal> Subproblem::fixingsBy(const simplex::Proof& by,
                                           std::span<const double> restingAt) const {
  std::vector<Literal> fixings;
  const double room = (commons.incumbent.cutoff() - by.bound) * (1 + 1e-9);
  for (int j = 0; room < HUGE_VAL && j < std::ssize(x); ++j) {
    const double cost = by.reducedCosts[j];
    if (cost == 0 || !commons.model.integer[j]) continue;
    const double from = !restingAt.empty() ? restingAt[j] : cost > 0 ? lp_->lower(j) : lp_->upper(j);
    if (std::abs(cost) * (cost > 0 ? domain_.upper(j) - from : from - domain_.lower(j)) <= room) continue;
    const double reach = std::floor(room / std::abs(cost) + tuning::kWhole);
    const Literal literal = cost > 0 ? atMost(j, from + reach) : atLeast(j, from - reach);
    if (std::abs(literal.bound) < tuning::kLargestImpliedBound && !domain_.isTrue(literal))
      fixings.push_back(literal);
  }
  return fixings;
}

bool Subproblem::isPointWithinBounds() const {
  const auto allows = [&](int j) {
    const double lower = domain_.lower(j), upper = domain_.upper(j);
    if (!commons.model.integer[j] || (lower == lp_->lower(j) && upper == lp_->upper(j))) return true;
    return x[j] >= lower - tuning::kWhole && x[j] <= upper + tuning::kWhole;
  };
  const auto changes = std::span(domain_.trail()).subspan(passedUpTo_);
  return std::ranges::all_of(changed_, allows) &&
         std::ranges::all_of(changes, [&](auto& change) { return allows(change.side / 2); });
}

std::vector<int> Subproblem::fractionals() const {
  std::vector<int> found[2];
  for (int j = 0; j < std::ssize(x); ++j) {
    const uint8_t type = commons.model.integer[j];
    if (!type || isFixed(j) || x[j] <= domain_.lower(j) || x[j] >= domain_.upper(j)) continue;
    if (std::abs(x[j] - std::nearbyint(x[j])) > tuning::kWhole) found[type == kImpliedInteger].push_back(j);
  }
  return std::move(found[found[0].empty()]);
}

bool Subproblem::offerPoint() {
  const Model& model = commons.model;
  bool isExactlyWhole = true;
  for (int j = 0; j < std::ssize(x); ++j)
    isExactlyWhole &= !model.integer[j] || std::abs(x[j] - std::round(x[j])) < 1e-11;
  const bool hasContinuous = std::ranges::count(model.integer, kContinuous) > 0;
  domain_.work += 10 * std::ssize(model.matrix.value);
  if (!hasContinuous) return commons.incumbent.offer(x);

  // Perturbed costs, and integers that are not quite whole, would leave noise in the continuous variables.
  const simplex::Simplex::State saved = lp_->state();
  for (int j = 0; j < std::ssize(x); ++j) {
    if (model.integer[j]) lp_->setBounds(j, std::round(x[j]), std::round(x[j]));
  }
  for (const Switch it : model.switches) {
    if ((x[it.side / 2] > 0.5) != it.side % 2) lp_->setBounds(it.slack, 0, 0);
  }
  if (!isExactlyWhole) lp_->reset();
  std::vector<double> clean(x.size());
  const bool isSolved =
      lp_->solve({.work = 100 * std::ssize(model.matrix.value) + tuning::kSeparationWork}) ==
      Status::kOptimal;
  for (int j = 0; isSolved && j < std::ssize(x); ++j)
    clean[j] = std::clamp(lp_->value(j), model.lower[j], model.upper[j]);
  lp_->restore(saved);
  return (isSolved && commons.incumbent.offer(std::move(clean))) || commons.incumbent.offer(x);
}

void Subproblem::tryRounding(std::span<const int> fractional) {
  const auto isFree = [&](int j) { return !commons.isLocked[2 * j] || !commons.isLocked[2 * j + 1]; };
  if (!std::ranges::all_of(fractional, isFree)) return;
  std::vector<double> point = x;
  double value = objective;
  for (const int j : fractional) {
    point[j] = commons.isLocked[2 * j] ? std::floor(x[j]) : std::ceil(x[j]);
    value += lp_->slope(j) * (point[j] - x[j]);
  }
  if (value <= commons.incumbent.cutoff()) commons.incumbent.offer(std::move(point));
}

}  // namespace incumbent::tree
