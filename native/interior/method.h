// A proximal primal-dual interior-point method (Friedlander and Orban, 2012; Schwan et al., 2023), with
// Mehrotra's predictor and corrector. It starts outside the limits, and keeps only slacks and multipliers
// positive.
#pragma once

#include "interior/accuracy.h"
#include "interior/kkt.h"
#include "interior/tuning.h"

namespace incumbent::interior {

class Method {
 public:
  Method(const ScaledQp& qp, factor::Structure structure, const StopFlag& stop);

  /// The first makes the starting point.
  Accuracy step(const ParallelFor& parallel);
  /// Guesses which limits are active, and solves for the point that has just those. The iterate stays.
  Accuracy polish(int rounds, const ParallelFor& parallel);

  /// The most accurate point so far, the iterate, and its last change.
  const Values& best() const { return best_; }
  const Values& point() const { return now_.point; }
  const Values& direction() const { return move_.point; }

 private:
  /// A finite limit of a line that is no equality: sign · (value − limit) = slack.
  struct Side {
    int line;
    double sign, limit;
  };
  struct Iterate {
    Values point, slack, multiplier;
  };
  struct Lengths {
    double primal, dual;
  };

  void start(const ParallelFor& parallel);
  void advance(const ParallelFor& parallel);
  void moveInside();
  void limitProducts(double usual);
  void computeResiduals();
  void setDiagonal();
  /// Newton's direction, where each product of a slack and its multiplier is to change by `changes_`.
  void solveNewton(double looseness, Iterate& move);
  Lengths longestSteps(const Iterate& move) const;
  double complementarityAfter(const Iterate& move, Lengths lengths) const;
  /// Turns the predictor in `move_` into the step to take.
  Lengths correct();
  Lengths correctCentrality(double target, Lengths lengths);
  Accuracy consider(Values point, bool isPolished);

  const ScaledQp& qp_;
  Kkt kkt_;
  Assessor assessor_;
  std::vector<Side> sides_;
  Iterate now_, move_, trial_;
  /// By line: the dual residual of a column, or the primal one of an equality.
  Values product_, residual_, rightSide_, pull_;
  Values sideResidual_, changes_;
  ByBlock tolerance_{};
  bool isJammed_ = false;
  int stepsSinceMove_ = tuning::kStepsBetweenMoves;
  Values best_;
  double bestError_ = HUGE_VAL;
};

}  // namespace incumbent::interior
