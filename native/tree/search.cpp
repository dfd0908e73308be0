#include "tree/search.h"
#include "tree/tuning.h"

namespace incumbent::tree {
namespace {

std::vector<bool> locksOf(const Model& model) {
  std::vector<bool> isLocked(2 * model.columns());
  for (int i = 0; i < model.rows(); ++i) {
    forEntries(model.matrix, i, [&](int j, double value) {
      if (model.rowUpper[i] < HUGE_VAL) isLocked[2 * j + (value < 0)] = true;
      if (model.rowLower[i] > -HUGE_VAL) isLocked[2 * j + (value > 0)] = true;
    });
  }
  for (const Switch it : model.switches) isLocked[it.side] = true;
  return isLocked;
}

}  // namespace

Search::Run::Run(Presolved given, Incumbent& incumbent, const StopFlag& stop)
    : presolved(std::move(given)),
      commons{presolved.model, incumbent, clauses, stop, locksOf(presolved.model)},
      cuts(presolved.model, presolved.implications, stop),
      tree(presolved.model.columns()) {}

Search::Search(const LinearProblem& problem, Accuracy accuracy, uint32_t seed, const StopFlag& stop)
    : problem_(problem), seed_(seed), stop_(stop), incumbent_(problem, presolver_, accuracy) {}

void Search::presolve(bool reduces) {
  std::unique_ptr<Run> old;
  Model model = run_ ? run_->presolved.model : Model(problem_);
  if (run_) {
    if (!run_->workers.front()->refreshRoot()) return;
    earlierBound_ = report().bound;
    earlierNodes_ += run_->tree.nodes, earlierWork_ += workOfRun();
    model.takeBounds(root().domain());
    old = std::move(run_);
  }
  std::optional<Presolved> presolved = presolver_.run(std::move(model), reduces, stop_);
  if (!presolved) return;
  run_ = std::make_unique<Run>(std::move(*presolved), incumbent_, stop_);
  incumbent_.follow(run_->presolved.model);
  run_->workers.push_back(std::make_unique<Worker>(run_->commons, run_->tree, run_->cuts.scaledLp(), seed_));
  rootVerdict_ = Verdict::kUnfinished, rootBound_ = -HUGE_VAL;
  for (int side = 0; old && side < 2 * run_->presolved.model.columns(); ++side) {
    const auto& known = old->tree.costs.gains.bySide[2 * run_->presolved.origins[side / 2] + side % 2];
    if (known.count() > 0) run_->tree.costs.gains.add(side, known.mean());
  }
}

void Search::solveRoot(int64_t work) {
  Subproblem& sub = root();
  for (bool isSettled = false; !isSettled;) {
    rootVerdict_ = run_->workers.front()->refreshRoot() ? sub.evaluate({.isExact = false, .work = work})
                                                        : Verdict::kPruned;
    if (rootVerdict_ == Verdict::kPruned) return;
    rootBound_ = std::max(rootBound_, sub.bound);
    if (rootVerdict_ != Verdict::kOpen) return;
    const double cutoff = incumbent_.cutoff();
    const std::vector<int> fractional = sub.fractionals();
    fractional.empty() ? void(sub.offerPoint()) : sub.tryRounding(fractional);
    if (sub.proof.bound > run_->tree.rootProof.bound)
      run_->tree.rootProof = sub.proof, run_->tree.rootRestingPoint = sub.restingPoint();
    if (!sub.assume(sub.fixingsBy(sub.proof, {}))) return;
    isSettled = incumbent_.cutoff() == cutoff && sub.isPointWithinBounds();
  }
}

void Search::separate() {
  if (run_->cuts.separate(root()) > 0) rootVerdict_ = Verdict::kUnfinished;
}

void Search::purgeCuts(bool all) {
  run_->cuts.purge(root(), all);
  rootVerdict_ = Verdict::kUnfinished;
}

void Search::dive(DiveRule rule, int64_t work) {
  tree::dive(root(), run_->tree.costs, rule, work, run_->workers.front()->random);
}

void Search::pump(int64_t work) { tree::pump(root(), work, run_->workers.front()->random); }

void Search::plantTree() {
  const NodePointer node = std::make_shared<Node>();
  node->bound = node->estimate = rootBound_;
  run_->rootBasis = std::make_shared<simplex::Basis>(root().lp().basis());
  run_->rootPoint = root().x;
  run_->tree.queue.push({node});
  run_->hasBranched = true;
}

void Search::searchTree(Team* team, int threads, const Batch& given) {
  Run& run = *run_;
  if (!run.hasBranched) plantTree();
  for (const NodePointer& node : run.tree.queue.removeAbove(incumbent_.limit())) {
    incumbent_.discard(node->bound);
    run.tree.closed = run.tree.closed + std::ldexp(1, -node->depth);
  }
  run.workers.resize(std::max<size_t>(run.workers.size(), threads));
  for (size_t at = threads; at < run.workers.size(); ++at) {
    if (run.workers[at]) run.workers[at]->release();
  }
  const Batch batch{given.work, given.lastNode - earlierNodes_, given.deadline};
  const auto work = [&](int at) {
    std::unique_ptr<Worker>& worker = run.workers[at];
    if (!worker) {
      worker = std::make_unique<Worker>(run.commons, run.tree, run.cuts.scaledLp(), seed_ + at);
      worker->sub.lp().setBasis(*run.rootBasis);
      if (run.presolved.model.isQuadratic()) worker->sub.lp().setPoint(run.rootPoint);
    }
    const std::unique_ptr<NodeQueue, void (*)(NodeQueue*)> presence(&run.tree.queue,
                                                                    [](NodeQueue* queue) { queue->leave(); });
    run.tree.queue.enter();
    worker->run(batch);
  };
  team ? team->forEach(threads, work) : work(0);
}

double Search::openBound() const {
  if (!run_ || run_->clauses.isExhausted) return HUGE_VAL;
  if (!run_->hasBranched) return rootBound_;
  double least = run_->tree.queue.leastBound();
  for (const auto& worker : run_->workers) least = std::min(least, worker ? worker->leastBound() : HUGE_VAL);
  return least;
}

int64_t Search::workOfRun() const {
  int64_t work = run_->cuts.work();
  for (const auto& worker : run_->workers) work += worker ? worker->sub.work() : 0;
  return work;
}

Report Search::report() {
  const double open = openBound();
  Report report{};
  report.state = open == HUGE_VAL || open > incumbent_.limit()         ? "closed"
                 : run_->hasBranched || rootVerdict_ == Verdict::kOpen ? "open"
                 : rootVerdict_ == Verdict::kUnknown                   ? "unknown"
                                                                       : "unfinished";
  report.bound =
      std::max(incumbent_.wholeBound(open), std::min(earlierBound_, incumbent_.wholeBound(HUGE_VAL)));
  report.hasIncumbent = incumbent_.exists(), report.hasNewPoint = incumbent_.isNew();
  report.nodes = double(earlierNodes_), report.work = double(earlierWork_);
  if (!run_) return report;

  const Model& model = run_->presolved.model;
  const Subproblem& sub = root();
  report.lpObjective = sub.objective + model.offset;
  report.rows = model.rows(), report.columns = model.columns(),
  report.nonzeros = int(model.matrix.value.size());
  for (int j = 0; j < model.columns(); ++j) {
    if (model.integer[j] != kInteger) continue;
    ++report.integers;
    report.fixedIntegers += sub.domain().rootBound(2 * j) == -sub.domain().rootBound(2 * j + 1);
  }
  report.cuts = run_->cuts.count(), report.orderings = run_->presolved.orderings;
  report.nodes += double(run_->tree.nodes), report.work += double(workOfRun());
  report.closedShare = run_->tree.closed, report.seemsEndless = run_->tree.seemsEndless;
  return report;
}

}  // namespace incumbent::tree
