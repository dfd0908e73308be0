#pragma once

#include <atomic>
#include <mutex>

#include "tree/presolve/presolver.h"

namespace incumbent::tree {

struct Accuracy {
  double tolerance;  ///< At which points are checked.
  double relativeGap, absoluteGap;
  double cutoff;  ///< It stands in for an incumbent's value until there is a better point.
};

/// The best point, and what it lets the search discard. Values are those of the presolved model, without its
/// constant, unless they are called whole. Any thread may call, except `follow`.
class Incumbent {
 public:
  Incumbent(const LinearProblem& original, const Presolver& presolver, Accuracy accuracy);

  /// Takes up the model that presolve has made last.
  void follow(const Model& model);

  /// Takes a point of the presolved model. Returns whether it passes the check on the original, better or
  /// not.
  bool offer(std::vector<double> x);
  /// Takes a point of the original, which someone else has found.
  void adopt(std::vector<double> x);

  bool exists() const { return cutoff() < HUGE_VAL; }
  /// Every better point is at most this. Conflicts and fixings rest on it.
  double cutoff() const { return cutoff_.load(std::memory_order_relaxed); }
  /// A part of the search whose bound is above this is within the gap, or worse.
  double limit() const { return limit_.load(std::memory_order_relaxed); }
  /// Raises a bound to the next value that the objective can take.
  double roundedUp(double bound) const;
  /// The least difference that matters near this value.
  double scale(double value) const;
  /// Notes that a part with this bound is not searched.
  void discard(double bound);
  /// The whole bound of everything but the open nodes, whose least bound is given.
  double wholeBound(double open) const;

  /// Its values for the presolved columns, or none.
  std::vector<double> guide() const;
  /// Whether the search has found it, and it has not been taken since. These two are for between batches.
  bool isNew() const { return isNew_; }
  const std::vector<double>& takeNew() { return isNew_ = false, best_; }

 private:
  bool keep(std::vector<double> x, bool isOwn);
  void setLimits();

  const LinearProblem original_;
  const Presolver& presolver_;
  const Accuracy accuracy_;
  const double unit_;  // The least size of an objective.
  double offset_ = 0, step_ = 0;
  mutable std::mutex mutex_;
  std::vector<double> best_, guide_;
  double value_, discarded_ = HUGE_VAL;  // Both are whole.
  bool isNew_ = false;
  std::atomic<double> cutoff_ = HUGE_VAL, limit_ = HUGE_VAL;
};

}  // namespace incumbent::tree
