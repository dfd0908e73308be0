#include "tree/worker.h"

#include "tree/diving.h"
#include "tree/tuning.h"

namespace incumbent::tree {

Worker::Worker(const Commons& commons, Tree& tree, std::shared_ptr<const simplex::ScaledLp> lp, uint32_t seed)
    : sub(commons, std::move(lp), seed),
      random(seed + 1),
      tree_(tree),
      branching_(sub, tree.costs),
      dives_(seed % kDiveRules) {}

double Worker::leastBound() const {
  double least = node_ ? node_->bound : HUGE_VAL;
  for (const NodePointer& sibling : siblings_) least = std::min(least, sibling->bound);
  return least;
}

void Worker::release() {
  if (node_) siblings_.push_back(std::move(node_));
  tree_.queue.push(std::exchange(siblings_, {}));
}

bool Worker::refreshRoot() {
  path_.clear();
  if (!sub.returnToRoot()) return false;
  if (tree_.rootRestingPoint.empty()) return true;
  const std::vector<Literal> fixings = sub.fixingsBy(tree_.rootProof, tree_.rootRestingPoint);
  return fixings.empty() || (sub.assume(fixings) && sub.returnToRoot());
}

void Worker::close() {
  for (double closed = tree_.closed;
       !tree_.closed.compare_exchange_weak(closed, closed + std::ldexp(1, -node_->depth));) {
  }
  node_ = nullptr;
}

bool Worker::takeNode(const Batch& batch) {
  const double limit = sub.commons.incumbent.limit(),
               least = std::min(tree_.queue.leastBound(), leastBound());
  if (!siblings_.empty()) {
    const bool isNear = !(siblings_.back()->bound > least + tuning::kPlungeGapShare * (limit - least));
    const bool goesOn =
        isNear && ++plungeNodes_ < tuning::kMostPlungeNodes && !sub.domain().hasTooManyClauses();
    if (goesOn || siblings_.back()->bound > limit || tree_.queue.size() > tuning::kMostOpenNodes) {
      node_ = std::move(siblings_.back());
      siblings_.pop_back();
      return true;
    }
    release();
  }
  node_ = tree_.queue.pop(plunges_++ % tuning::kBestBoundPeriod == 0, batch.deadline);
  plungeNodes_ = 0;
  return node_ != nullptr;
}

/// Replays the decisions that differ from those of the last node. False if they conflict.
bool Worker::moveToNode() {
  if (plungeNodes_ == 0 && siblings_.empty() && sub.isRootStale() && !refreshRoot()) return false;
  path_.resize(std::min<size_t>(path_.size(), sub.level()));
  std::vector<NodePointer> missing;
  NodePointer shared = node_;
  for (; shared->depth > std::ssize(path_) || (shared->depth > 0 && path_[shared->depth - 1] != shared);
       shared = shared->parent)
    missing.push_back(shared);
  path_.resize(shared->depth);
  sub.backtrack(shared->depth);
  for (; !missing.empty(); missing.pop_back()) {
    const Node& next = *missing.back();
    const size_t changes = sub.domain().trail().size();
    path_.push_back(missing.back());
    if (!sub.decide(next.branch)) return false;
    if (missing.size() == 1)
      tree_.costs.inferences.add(next.branch.side, double(sub.domain().trail().size() - changes));
    if (!next.fixings.empty() && !sub.assume(next.fixings)) return false;
  }
  return true;
}

bool Worker::tighten(std::vector<Literal> literals) {
  if (sub.level() > 0) node_->fixings.insert(node_->fixings.end(), literals.begin(), literals.end());
  return sub.assume(literals);
}

bool Worker::diveIfDue() {
  const double share = sub.commons.incumbent.exists() ? tuning::kDiveShare : tuning::kDiveShareUnsolved;
  const int64_t began = sub.work(), allowed = static_cast<int64_t>(share * (began - treeBegan_));
  if (plungeNodes_ > 0 || !siblings_.empty() || diveWork_ >= allowed) return true;
  const int level = sub.level();
  dive(sub, tree_.costs, static_cast<DiveRule>(dives_++ % kDiveRules), allowed + tuning::kSeparationWork,
       random);
  diveWork_ += sub.work() - began;
  return sub.level() == level && !sub.commons.clauses.isExhausted;
}

void Worker::split(const Branching::Choice& choice, double loss) {
  // A basis would not bring a quadratic objective's point back.
  const bool hasRoom =
      !sub.commons.model.isQuadratic() &&
      uint64_t{tree_.queue.size()} * (sub.x.size() + sub.lp().lp().rowCount) < tuning::kBasisBytes;
  const NodePointer parent = std::move(node_);
  const Model& model = sub.commons.model;
  if (const int j = choice.literal.side / 2;
      model.upper[j] - model.lower[j] == HUGE_VAL &&
      parent->depth > tuning::kEndlessDepth + tuning::kEndlessDepthPerColumn * model.columns())
    tree_.seemsEndless = true;
  parent->bound = std::max(parent->bound, std::min(choice.bounds[0], choice.bounds[1]));
  for (const int second : {1, 0}) {
    const NodePointer child = std::make_shared<Node>();
    child->parent = parent;
    child->depth = parent->depth + 1;
    child->branch = second ? negation(choice.literal) : choice.literal;
    child->bound = std::max(parent->bound, choice.bounds[second]);
    child->parentObjective = sub.objective;
    const int side = child->branch.side;
    child->distance = loss < HUGE_VAL ? child->branch.bound - (side % 2 ? -1 : 1) * sub.x[side / 2] : 0;
    child->estimate = std::max(child->bound, sub.objective) +
                      (loss < HUGE_VAL ? loss + child->distance * tree_.costs.gains.of(side) : 0) / 2;
    if (second && hasRoom) child->basis = std::make_shared<simplex::Basis>(sub.lp().basis());
    second ? siblings_.push_back(child) : void(node_ = child);
  }
  isAtNode_ = false;
  if (tree_.queue.isStarving()) tree_.queue.push(std::exchange(siblings_, {}));
}

/// Where the LP gives no fraction to branch on, any open integer will do. With none, the node's bound must
/// stand.
void Worker::splitBlindly() {
  int best = -1;
  double bestLeak = -1;
  for (int j = 0; j < std::ssize(sub.x); ++j) {
    // An LP that is unbounded may be so only until the switches are decided.
    const double leak = std::abs(sub.x[j] - std::round(sub.x[j])) + !sub.commons.model.switchesOf(j).empty();
    if (sub.commons.model.integer[j] == kInteger && !sub.isFixed(j) && leak > bestLeak)
      best = j, bestLeak = leak;
  }
  if (best < 0 || node_->depth > tuning::kDeepestBlindSplit + 2 * std::ssize(sub.x) ||
      !(std::abs(sub.x[best]) < 1e15)) {
    sub.commons.incumbent.discard(node_->bound);
    return close();
  }
  const double lower = sub.domain().lower(best), upper = sub.domain().upper(best);
  split({Branching::Choice::kSplit, atMost(best, std::clamp(std::round(sub.x[best]), lower, upper - 1))},
        HUGE_VAL);
}

void Worker::process(int64_t work) {
  Incumbent& incumbent = sub.commons.incumbent;
  auto solvesLeft = tuning::kMostNodeSolves + std::ssize(sub.x);
  for (bool isExact = false;;) {
    const int64_t iterations = sub.lp().iterations;
    const Verdict verdict =
        sub.propagate() ? sub.evaluate({.isExact = isExact, .work = work}) : Verdict::kPruned;
    if (verdict != Verdict::kPruned) node_->bound = std::max(node_->bound, sub.bound);
    if (verdict == Verdict::kUnfinished) return;
    if (!std::exchange(isObserved_, true) && node_->distance > 0) {
      usualIterations_ += 0.05 * (sub.lp().iterations - iterations - usualIterations_);
      tree_.costs.cutoffs.add(node_->branch.side, verdict == Verdict::kPruned);
      const double reached = verdict == Verdict::kOpen ? sub.objective : sub.bound;
      if (reached > -HUGE_VAL)
        branching_.observe(node_->branch.side, node_->distance, reached - node_->parentObjective);
    }
    if (verdict == Verdict::kPruned) return close();
    if (verdict == Verdict::kUnknown || --solvesLeft == 0) return splitBlindly();

    if (std::vector<Literal> fixings = sub.fixingsBy(sub.proof, {});
        !fixings.empty() && !tighten(std::move(fixings)))
      return close();
    if (!sub.isPointWithinBounds()) continue;

    const std::vector<int> fractional = sub.fractionals();
    if (fractional.empty()) {
      sub.offerPoint();
      if (node_->bound > incumbent.limit()) return incumbent.discard(node_->bound), close();
      if (std::exchange(isExact, true)) return splitBlindly();
      continue;
    }
    sub.tryRounding(fractional);
    if (!diveIfDue()) return close();
    if (!sub.isPointWithinBounds()) continue;

    const Branching::Choice choice = branching_.choose(fractional, static_cast<int64_t>(usualIterations_));
    if (choice.outcome == Branching::Choice::kSplit)
      return split(choice, branching_.expectedLoss(fractional));
    if (choice.outcome == Branching::Choice::kPruned || !tighten({choice.literal})) return close();
  }
}

void Worker::run(const Batch& batch) {
  const Commons& commons = sub.commons;
  const int64_t end = sub.work() + batch.work;
  if (treeBegan_ < 0) treeBegan_ = sub.work(), branching_.workBefore = treeBegan_;
  while (!commons.clauses.isExhausted && sub.work() < end &&
         std::chrono::steady_clock::now() < batch.deadline) {
    commons.stop.throwIfRequested();
    if (!node_) {
      if (tree_.nodes >= batch.lastNode || !takeNode(batch)) return;
      isAtNode_ = false;
    }
    if (node_->bound > commons.incumbent.limit()) {
      commons.incumbent.discard(node_->bound);
      close();
      continue;
    }
    if (!isAtNode_) {
      if (tree_.nodes >= batch.lastNode) return;
      ++tree_.nodes;
      // The basis of a near relative serves as well as the parent's, and needs no factorization.
      const bool isNear = std::ssize(path_) >= node_->depth && std::ssize(path_) <= node_->depth + 1 &&
                          (node_->depth < 2 || path_[node_->depth - 2] == node_->parent);
      if (!moveToNode()) {
        close();
        continue;
      }
      if (const auto basis = std::move(node_->basis); basis && !isNear) sub.lp().setBasis(*basis);
      isAtNode_ = true, isObserved_ = false;
    }
    process(std::max(end - sub.work(), batch.work / 4));
  }
}

}  // namespace incumbent::tree
