#pragma once

#include <optional>
#include <vector>

#include "direct/frame.h"
#include "lp/check/checker.h"
#include "lp/csr.h"
#include "simplex/simplex.h"
#include "tree/search.h"

namespace incumbent::direct {

/// Simplex, branch and cut and the checks, on the caller's own thread. solvers/direct/engine.ts documents
/// each command. The solvers work from the problem's origin, and points cross the frame as the user sees
/// them.
class Engine {
 public:
  /// Zero, or the number of a failure, whose text replaces the frame's arrays.
  int call(int command, double* memory) noexcept;

 private:
  void run(int command, const Frame& frame);
  void load(const Frame& frame);
  void solveLp(const Frame& frame);
  void checkPoint(const Frame& frame);
  void checkDuals(const Frame& frame);
  void stepTree(int command, const Frame& frame);
  simplex::Simplex& lp();
  void move(std::span<double> x, double way) const;

  StopFlag stop_;
  Csr matrix_, quadratic_;
  std::vector<double> objective_, lower_, upper_, rowLower_, rowUpper_;
  std::vector<uint8_t> integer_;
  std::vector<int32_t> switches_;
  Checker checker_;
  LinearProblem fromOrigin_;
  std::optional<simplex::Simplex> lp_;
  std::optional<tree::Search> search_;
};

}  // namespace incumbent::direct
