#include "mip/presolve.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace incumbent::mip {
namespace {

constexpr int kMostRounds = 30;
constexpr int kMostTries = 6;
constexpr double kSlack = 1e-7;

bool isWhole(double value) { return std::abs(value - std::round(value)) < 1e-12; }

/// One end of a row's range of activity: a finite part, and the number of infinite terms.
struct End {
  double finite = 0;
  int open = 0;

  void add(double term) {
    if (std::isinf(term)) {
      ++open;
    } else {
      finite += term;
    }
  }
  double total(double infinity) const { return open ? infinity : finite; }
  double without(double term, double infinity) const {
    return open > std::isinf(term) ? infinity : std::isinf(term) ? finite : finite - term;
  }
};

class Presolver {
 public:
  Presolver(const LinearProblem& problem, const Csr& transposed, Bounds bounds)
      : problem_(problem),
        matrix_(problem.matrix),
        transposed_(transposed),
        lower_(std::move(bounds.lower)),
        upper_(std::move(bounds.upper)),
        cost_(problem.objective.begin(), problem.objective.end()),
        rowLower_(problem.rowLower.begin(), problem.rowLower.end()),
        rowUpper_(problem.rowUpper.begin(), problem.rowUpper.end()),
        substituted_(problem.columns()),
        stale_(problem.rows(), true),
        tries_(problem.rows()) {
    result_.offset = problem.offset;
  }

  std::optional<Reduction> run(const StopFlag& stop) && {
    for (int j = 0; j < problem_.columns(); ++j) {
      stop.throwIfRequested();
      narrow(j, lower_[j], upper_[j]);
    }
    changed_ = true;
    for (int round = 0; round < kMostRounds && changed_ && !infeasible_; ++round) {
      changed_ = false;
      for (int i = 0; i < problem_.rows(); ++i) {
        stop.throwIfRequested();
        if (std::exchange(stale_[i], false) && isAlive(i)) reduceRow(i);
      }
      for (int j = 0; j < problem_.columns(); ++j) {
        stop.throwIfRequested();
        if (isFree(j)) reduceColumn(j);
      }
    }
    if (infeasible_) return std::nullopt;
    collect(stop);
    return std::move(result_);
  }

 private:
  bool isAlive(int row) const { return std::isfinite(rowLower_[row]) || std::isfinite(rowUpper_[row]); }
  bool isFree(int column) const { return !substituted_[column] && lower_[column] < upper_[column]; }

  template <class Body>
  void forEachEntry(int row, const Body& body) const {
    for (int k = matrix_.start[row]; k < matrix_.start[row + 1]; ++k) {
      if (matrix_.value[k] != 0 && !substituted_[matrix_.index[k]]) body(matrix_.index[k], matrix_.value[k]);
    }
  }
  double least(int j, double a) const { return a * (a > 0 ? lower_[j] : upper_[j]); }
  double most(int j, double a) const { return a * (a > 0 ? upper_[j] : lower_[j]); }

  void narrow(int j, double lower, double upper) {
    lower = std::max(lower, lower_[j]);
    upper = std::min(upper, upper_[j]);
    if (problem_.isInteger(j)) {
      lower = std::ceil(lower - 1e-6);
      upper = std::floor(upper + 1e-6);
    }
    infeasible_ = infeasible_ || lower > upper + 1e-6;
    if (lower > upper) lower = upper = std::max(upper, lower_[j]);
    if (lower == lower_[j] && upper == upper_[j]) return;
    lower_[j] = lower;
    upper_[j] = upper;
    changed_ = true;
    for (int k = transposed_.start[j]; k < transposed_.start[j + 1]; ++k) stale_[transposed_.index[k]] = true;
  }

  void reduceRow(int i) {
    End low, high;
    int free = 0;
    forEachEntry(i, [&](int j, double a) {
      low.add(least(j, a));
      high.add(most(j, a));
      free += isFree(j);
    });
    const double lowest = low.total(-HUGE_VAL), highest = high.total(HUGE_VAL);
    double &lower = rowLower_[i], &upper = rowUpper_[i];
    const auto allowance = [](double limit) { return 1e-6 + 1e-9 * std::abs(limit); };
    infeasible_ = infeasible_ || lowest > upper + allowance(upper) || highest < lower - allowance(lower);

    const bool forcing = lowest >= upper - 1e-9 || highest <= lower + 1e-9;
    forEachEntry(i, [&](int j, double a) {
      // Implied bounds on continuous variables would only creep, round after round.
      if (!isFree(j) || !(problem_.isInteger(j) || free == 1 || forcing)) return;
      const double from = (lower - high.without(most(j, a), HUGE_VAL)) / a;
      const double to = (upper - low.without(least(j, a), -HUGE_VAL)) / a;
      const auto usable = [](double bound, double otherwise) {
        return std::abs(bound) < 1e9 ? bound : otherwise;
      };
      narrow(j, usable(a > 0 ? from : to, -HUGE_VAL), usable(a > 0 ? to : from, HUGE_VAL));
    });

    const bool dropsLower = free == 0 || lowest >= lower - kSlack,
               dropsUpper = free == 0 || highest <= upper + kSlack;
    if (lower == upper && !(dropsLower && dropsUpper)) return;
    changed_ = changed_ || (dropsLower && std::isfinite(lower)) || (dropsUpper && std::isfinite(upper));
    if (dropsLower) lower = -HUGE_VAL;
    if (dropsUpper) upper = HUGE_VAL;
  }

  void reduceColumn(int j) {
    bool lockedUp = false, lockedDown = false;
    int rows = 0, last = 0;
    for (int k = transposed_.start[j]; k < transposed_.start[j + 1]; ++k) {
      const int i = transposed_.index[k];
      const double a = transposed_.value[k];
      if (a == 0 || !isAlive(i)) continue;
      lockedUp = lockedUp || std::isfinite(a > 0 ? rowUpper_[i] : rowLower_[i]);
      lockedDown = lockedDown || std::isfinite(a > 0 ? rowLower_[i] : rowUpper_[i]);
      ++rows;
      last = k;
    }
    const double cost = problem_.sign * cost_[j];
    if (cost >= 0 && !lockedDown && std::isfinite(lower_[j])) return narrow(j, lower_[j], lower_[j]);
    if (cost <= 0 && !lockedUp && std::isfinite(upper_[j])) return narrow(j, upper_[j], upper_[j]);
    if (rows == 1) substitute(j, transposed_.index[last], transposed_.value[last]);
  }

  void substitute(int j, int i, double a) {
    const double limit = rowLower_[i];
    if (limit != rowUpper_[i] || std::abs(a) < 1e-3) return;
    if (problem_.isInteger(j)) {
      // A yes-or-no choice in a long row is no slack. Tries are limited, since each reads the whole row.
      if (upper_[j] - lower_[j] < 2 && matrix_.start[i + 1] - matrix_.start[i] > 100) return;
      if (tries_[i] == kMostTries) return;
      ++tries_[i];
      bool staysWhole = isWhole(limit / a);
      forEachEntry(
          i, [&](int k, double b) { staysWhole = staysWhole && problem_.isInteger(k) && isWhole(b / a); });
      if (!staysWhole) return;
    }
    substituted_[j] = true;
    forEachEntry(i, [&](int k, double b) { cost_[k] -= cost_[j] * b / a; });
    result_.offset += cost_[j] * limit / a;
    rowLower_[i] = limit - most(j, a);
    rowUpper_[i] = limit - least(j, a);
    result_.substitutions.push_back({j, i, limit});
    stale_[i] = changed_ = true;
  }

  void collect(const StopFlag& stop) {
    std::vector<int> position(problem_.columns(), -1);
    for (int j = 0; j < problem_.columns(); ++j) {
      stop.throwIfRequested();
      if (!isFree(j)) {
        if (!substituted_[j]) result_.offset += cost_[j] * lower_[j];
        continue;
      }
      position[j] = static_cast<int>(result_.kept.size());
      result_.kept.push_back(j);
      result_.objective.push_back(cost_[j]);
      result_.bounds.lower.push_back(lower_[j]);
      result_.bounds.upper.push_back(upper_[j]);
      result_.integer.push_back(problem_.isInteger(j));
    }
    Csr& matrix = result_.matrix;
    matrix.start.push_back(0);
    for (int i = 0; i < problem_.rows(); ++i) {
      stop.throwIfRequested();
      if (!isAlive(i)) continue;
      double constant = 0;
      forEachEntry(i, [&](int j, double a) {
        if (position[j] < 0) return void(constant += a * lower_[j]);
        matrix.index.push_back(position[j]);
        matrix.value.push_back(a);
      });
      if (matrix.start.back() == std::ssize(matrix.index)) continue;
      matrix.start.push_back(static_cast<int>(matrix.index.size()));
      result_.rowLower.push_back(rowLower_[i] - constant);
      result_.rowUpper.push_back(rowUpper_[i] - constant);
    }
    result_.fixed = std::move(lower_);
  }

  const LinearProblem& problem_;
  const CsrView& matrix_;
  const Csr& transposed_;
  std::vector<double> lower_, upper_, cost_, rowLower_, rowUpper_;
  std::vector<uint8_t> substituted_, stale_, tries_;
  bool changed_ = false, infeasible_ = false;
  Reduction result_;
};

}  // namespace

std::optional<Reduction> presolve(const LinearProblem& problem, const Csr& transposed, Bounds bounds,
                                  const StopFlag& stop) {
  return Presolver(problem, transposed, std::move(bounds)).run(stop);
}

void Reduction::restore(const LinearProblem& original, std::span<const double> reduced,
                        std::span<double> x) const {
  std::ranges::copy(fixed, x.begin());
  for (size_t k = 0; k < kept.size(); ++k) x[kept[k]] = integer[k] ? std::round(reduced[k]) : reduced[k];
  const CsrView& rows = original.matrix;
  for (auto step = substitutions.rbegin(); step != substitutions.rend(); ++step) {
    double rest = step->limit, coefficient = 1;
    for (int k = rows.start[step->row]; k < rows.start[step->row + 1]; ++k) {
      if (rows.index[k] == step->column) {
        coefficient = rows.value[k];
      } else if (rows.value[k] != 0) {
        rest -= rows.value[k] * x[rows.index[k]];
      }
    }
    // The range's tolerance is left to whichever of the row and the bound it strains less.
    const int j = step->column;
    x[j] = rest / coefficient;
    if (std::abs(coefficient) <= 1) x[j] = std::min(std::max(x[j], original.lower[j]), original.upper[j]);
  }
}

}  // namespace incumbent::mip
