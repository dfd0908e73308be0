#include "lp/scaling.h"

#include <algorithm>
#include <cmath>

namespace incumbent {
namespace {

constexpr int kGeometricPasses = 12;
constexpr int kRuizPasses = 10;
constexpr int kEntriesPerTask = 1 << 15;

struct Extremes {
  double least = HUGE_VAL, most = 0;

  void add(double size) {
    least = std::min(least, size > 0 ? size : HUGE_VAL);
    most = std::max(most, size);
  }
  // An entry that is mere rounding noise must not drag its row along.
  double divisor() const { return most > 0 ? most * std::sqrt(std::max(least / most, 1e-12)) : 0; }
};

struct Ruiz {
  double most = 0;

  void add(double size) { most = std::max(most, size); }
  double divisor() const { return std::sqrt(most); }
};

struct PockChambolle {
  double sum = 0;

  void add(double size) { sum += size; }
  double divisor() const { return std::sqrt(sum); }
};

/// Accumulates the multipliers of rows and columns. The matrix itself is rewritten once, at the end.
class Equilibration {
 public:
  Equilibration(ScaledProblem& problem, ThreadPool& pool, int threads, const StopFlag& stop)
      : rows(problem.matrix.rows(), 1.0),
        columns(problem.transposed.rows(), 1.0),
        problem_(problem),
        pool_(pool),
        threads_(threads),
        stop_(stop) {}

  /// Divides rows, then columns, by the geometric mean of their extreme entries. Returns whether any changed.
  bool centre() {
    refine<Extremes>(problem_.matrix, rows, columns, nextRows_);
    refine<Extremes>(problem_.transposed, columns, nextRows_, nextColumns_);
    return advance();
  }

  /// Divides rows and columns, simultaneously, by a statistic of their entries. Returns whether any changed.
  template <class Statistic>
  bool balance() {
    refine<Statistic>(problem_.matrix, rows, columns, nextRows_);
    refine<Statistic>(problem_.transposed, columns, rows, nextColumns_);
    return advance();
  }

  /// Keeps half of the scaling so far, in logarithms.
  void halve() {
    for (double& multiplier : rows) multiplier = std::sqrt(multiplier);
    for (double& multiplier : columns) multiplier = std::sqrt(multiplier);
  }

  void apply() {
    multiply(problem_.matrix, rows, columns);
    multiply(problem_.transposed, columns, rows);
  }

  std::vector<double> rows, columns;

 private:
  using Vector = std::vector<double>;

  template <class Statistic>
  void refine(const Csr& matrix, const Vector& own, const Vector& other, Vector& next) {
    next.resize(own.size());
    forEachRow(matrix, [&](int i) {
      Statistic statistic;
      for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k) {
        statistic.add(std::abs(matrix.value[k]) * own[i] * other[matrix.index[k]]);
      }
      const double divisor = statistic.divisor();
      next[i] = divisor > 1e-50 ? own[i] / divisor : own[i];
    });
  }

  bool advance() {
    rows.swap(nextRows_);
    columns.swap(nextColumns_);
    return rows != nextRows_ || columns != nextColumns_;
  }

  // The multipliers meet first, so that the matrix and its transpose round alike.
  void multiply(Csr& matrix, const Vector& own, const Vector& other) {
    forEachRow(matrix, [&](int i) {
      for (int k = matrix.start[i]; k < matrix.start[i + 1]; ++k)
        matrix.value[k] *= own[i] * other[matrix.index[k]];
    });
  }

  template <class Body>
  void forEachRow(const Csr& matrix, const Body& body) {
    const int64_t count = matrix.rows();
    const int tasks = 1 + static_cast<int>(matrix.value.size() / kEntriesPerTask);
    Team team(pool_, std::min(threads_, tasks));
    team.forEach(tasks, [&](int task) {
      if (stop_.requested()) return;
      const int end = static_cast<int>(count * (task + 1) / tasks);
      for (int i = static_cast<int>(count * task / tasks); i < end; ++i) body(i);
    });
    stop_.throwIfRequested();
  }

  ScaledProblem& problem_;
  ThreadPool& pool_;
  int threads_;
  const StopFlag& stop_;
  Vector nextRows_, nextColumns_;
};

std::vector<double> product(std::span<const double> values, const std::vector<double>& factors) {
  std::vector<double> result(values.size());
  for (size_t i = 0; i < values.size(); ++i) result[i] = values[i] * factors[i];
  return result;
}

}  // namespace

ScaledProblem scale(const LinearProblem& problem, ThreadPool& pool, int threads, const StopFlag& stop) {
  ScaledProblem scaled;
  scaled.matrix = copyOf(problem.matrix);
  scaled.transposed = transpose(problem.matrix, problem.columns(), stop);
  Scaling& scaling = scaled.scaling;
  {
    Equilibration multipliers(scaled, pool, threads, stop);
    for (int pass = 0; pass < kGeometricPasses && multipliers.centre();) ++pass;
    // In full, geometric scaling rescues a few problems and slows many. Half of it still rescues them.
    multipliers.halve();
    for (int pass = 0; pass < kRuizPasses && multipliers.balance<Ruiz>();) ++pass;
    multipliers.balance<PockChambolle>();
    multipliers.apply();
    scaling.rowFactor = std::move(multipliers.rows);
    scaling.columnFactor = std::move(multipliers.columns);
  }

  scaled.cost = product(problem.objective, scaling.columnFactor);
  scaled.rowLower = product(problem.rowLower, scaling.rowFactor);
  scaled.rowUpper = product(problem.rowUpper, scaling.rowFactor);
  const double limitScale = 1 / (1 + limitNorm(scaled.rowLower, scaled.rowUpper));
  const double costScale = 1 / (1 + euclideanNorm(scaled.cost));
  for (double& cost : scaled.cost) cost *= problem.sign * costScale;
  for (double& limit : scaled.rowLower) limit *= limitScale;
  for (double& limit : scaled.rowUpper) limit *= limitScale;
  for (double& factor : scaling.columnFactor) factor = limitScale / factor;
  for (double& factor : scaling.rowFactor) factor = costScale / factor;
  scaling.unit = 1 / (limitScale * costScale);
  scaled.lower = product(problem.lower, scaling.columnFactor);
  scaled.upper = product(problem.upper, scaling.columnFactor);
  return scaled;
}

void scalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                std::span<double> duals) {
  for (int j = 0; j < problem.columns(); ++j) {
    x[j] = std::min(std::max(x[j], problem.lower[j]), problem.upper[j]) * scaling.columnFactor[j];
  }
  for (int i = 0; i < problem.rows(); ++i) {
    const double y = problem.sign * duals[i];
    duals[i] = std::isinf(y > 0 ? problem.rowLower[i] : problem.rowUpper[i]) ? 0 : y * scaling.rowFactor[i];
  }
}

void unscalePoint(const LinearProblem& problem, const Scaling& scaling, std::span<double> x,
                  std::span<double> y) {
  for (int j = 0; j < problem.columns(); ++j) {
    const double factor = scaling.columnFactor[j], lower = problem.lower[j], upper = problem.upper[j];
    x[j] = x[j] <= lower * factor ? lower : x[j] >= upper * factor ? upper : x[j] / factor;
  }
  for (int i = 0; i < problem.rows(); ++i) y[i] = problem.sign * y[i] / scaling.rowFactor[i] + 0.0;
}

void unscaleRays(const Scaling& scaling, std::span<double> primal, std::span<double> dual) {
  for (size_t j = 0; j < primal.size(); ++j) primal[j] /= scaling.columnFactor[j];
  for (size_t i = 0; i < dual.size(); ++i) dual[i] /= scaling.rowFactor[i];
}

}  // namespace incumbent
