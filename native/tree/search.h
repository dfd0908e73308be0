#pragma once

#include "runtime/thread_pool.h"
#include "tree/diving.h"
#include "tree/root.h"
#include "tree/worker.h"

namespace incumbent::tree {

/// Where a search stands. Bounds are those of the minimization, with its constant.
struct Report {
  /// "open", "unfinished" or "unknown" for the root's LP, as in `Verdict`; or "closed" once nothing is left
  /// to search.
  const char* state;
  double bound, lpObjective;
  bool hasIncumbent, hasNewPoint, seemsEndless;
  int rows, columns, nonzeros, integers, fixedIntegers, cuts, orderings;
  double nodes, closedShare, work;
};

/// Branch and cut on one MIP, in the steps that solvers/branch-and-cut/session.ts describes.
class Search {
 public:
  Search(const LinearProblem& problem, Accuracy accuracy, uint32_t seed, const StopFlag& stop);

  /// Presolves the problem or, after the first time, restarts with what has been fixed.
  void presolve(bool reduces);
  void solveRoot(int64_t work);
  void separate();
  void purgeCuts(bool all);
  void dive(DiveRule rule, int64_t work);
  void pump(int64_t work);
  /// One thread needs no team.
  void searchTree(Team* team, int threads, const Batch& batch);

  Report report();
  Incumbent& incumbent() { return incumbent_; }

 private:
  /// All that a restart replaces.
  struct Run {
    Run(Presolved presolved, Incumbent& incumbent, const StopFlag& stop);

    const Presolved presolved;
    SharedClauses clauses;
    Commons commons;
    RootCuts cuts;
    Tree tree;
    std::vector<std::unique_ptr<Worker>> workers;
    std::shared_ptr<const simplex::Basis> rootBasis;
    std::vector<double> rootPoint;
    bool hasBranched = false;
  };

  Subproblem& root() { return run_->workers.front()->sub; }
  void plantTree();
  double openBound() const;
  int64_t workOfRun() const;

  const LinearProblem problem_;
  const uint32_t seed_;
  const StopFlag& stop_;
  Presolver presolver_;
  Incumbent incumbent_;
  std::unique_ptr<Run> run_;  // Null if presolve has found no point.
  Verdict rootVerdict_ = Verdict::kUnfinished;
  double rootBound_ = -HUGE_VAL;     // In the run's terms.
  double earlierBound_ = -HUGE_VAL;  // Whole.
  int64_t earlierNodes_ = 0, earlierWork_ = 0;
};

}  // namespace incumbent::tree
