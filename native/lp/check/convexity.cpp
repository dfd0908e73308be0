#include "lp/check/convexity.h"

#include <numeric>

#include "factor/ldl.h"
#include "lp/check/sums.h"
#include "lp/csr.h"
#include "runtime/random.h"

namespace incumbent {
namespace {

/// Rounding the entries to six digits moves an eigenvalue by less than this share of a row's norm.
constexpr double kEntryRounding = 1e-5;
/// A variance that is this small a share of another's, whatever its sign, may be what is left of a zero.
constexpr double kVanishingDiagonal = 1e-10;
/// From this many entries on, conjugate gradients go first, since they often end sooner than an ordering.
constexpr size_t kManyEntries = 200'000;
constexpr int kFirstIterations = 150, kMostIterations = 2000;
/// The multiplications that the factorization, and then the iterations, may take. A dense matrix needs a
/// third of its order for each entry.
constexpr double kLeastWork = 3e9, kWorkPerEntry = 3000, kMostFill = 3e8;
/// The least residual of the iterates so far never shrinks along an eigenvector of negative curvature. That part
/// begins at about one, and is below this once in a thousand times; unless the curvature is slight, it grows.
constexpr double kConclusiveResidual = 1e-3;

using Variables = std::vector<int>;

Variables furthestMoving(const std::vector<double>& direction) {
  double longest = 0;
  for (const double step : direction) longest = std::max(longest, std::abs(step));
  Variables moving;
  for (int j = 0; j < std::ssize(direction); ++j) {
    if (!(std::abs(direction[j]) < 0.1 * longest)) moving.push_back(j);
  }
  std::ranges::stable_sort(moving,
                           [&](int a, int b) { return std::abs(direction[a]) > std::abs(direction[b]); });
  return moving;
}

/// Q as a matrix of correlations, so that the variables' units do not matter, with rounding allowed for on
/// its diagonal. The objective passes if this is positive definite.
class Correlations {
 public:
  Correlations(const LinearProblem& problem, const ParallelFor& parallel, const StopFlag& stop)
      : lower_(problem.quadratic),
        parallel_(parallel),
        stop_(stop),
        diagonal_(lower_.rows()),
        values_(lower_.value.size()) {
    std::vector<double> scale(diagonal_.size()), squares(diagonal_.size());
    std::vector<double> given(diagonal_.size());
    forEntries([&](int i, int j, int k) { given[i] += i == j ? problem.sign * lower_.value[k] : 0; });
    forEntries([&](int i, int j, int k) {
      if (i == j || lower_.value[k] == 0) return;
      scale[i] = std::max(scale[i], given[j]), scale[j] = std::max(scale[j], given[i]);
    });
    for (size_t j = 0; j < scale.size(); ++j) {
      const double size = std::max(given[j], kVanishingDiagonal * scale[j]);
      diagonal_[j] = size > 0 ? given[j] / size : given[j] < 0 ? -1 : 0;
      scale[j] = size > 0 ? 1 / std::sqrt(size) : HUGE_VAL;
    }
    sizes_.resize(scale.size());
    forEntries([&](int i, int j, int k) {
      if (i == j || lower_.value[k] == 0) return;
      const double value = values_[k] =
          std::clamp(problem.sign * lower_.value[k] * scale[i] * scale[j], -1e3, 1e3);
      for (const int end : {i, j}) squares[end] += value * value, sizes_[end] += std::abs(value);
    });
    for (size_t j = 0; j < scale.size(); ++j) diagonal_[j] += kEntryRounding * std::sqrt(1 + squares[j]);
  }

  Variables atFault() {
    if (std::ranges::equal(diagonal_, sizes_, std::greater_equal())) return {};
    if (const Variables few = oneOrTwoAtFault(); !few.empty()) return few;
    std::optional<Variables> found;
    if (values_.size() >= kManyEntries) found = byIteration(kFirstIterations);
    if (!found) found = byFactorization();
    if (!found)
      found = byIteration(std::min<double>(kMostIterations, kFirstIterations + kLeastWork / values_.size()));
    return found.value_or(Variables{});
  }

 private:
  template <class Visit>
  void forEntries(const Visit& visit) const {
    stop_.throwIfRequested();
    for (int i = 0; i < lower_.rows(); ++i) {
      for (int k = lower_.start[i]; k < lower_.start[i + 1]; ++k) visit(i, lower_.index[k], k);
    }
  }

  Variables oneOrTwoAtFault() const {
    Variables found;
    for (int j = 0; j < lower_.rows(); ++j) {
      if (diagonal_[j] < 0) found.push_back(j);
    }
    forEntries([&](int i, int j, int k) {
      if (values_[k] * values_[k] > diagonal_[i] * diagonal_[j] && found.empty()) found = {j, i};
    });
    return found;
  }

  std::optional<Variables> byFactorization() const {
    auto structure = factor::analyse(lower_, {kLeastWork + kWorkPerEntry * values_.size(), kMostFill}, stop_);
    if (!structure) return std::nullopt;
    factor::Ldl ldl(std::move(*structure));
    const int failures = ldl.factorize(values_, diagonal_, lower_.rows(), parallel_, stop_);
    return failures > 0 ? furthestMoving(ldl.directionOfFailure()) : Variables{};
  }

  /// Conjugate gradients for a random right-hand side. They go on from where they were.
  std::optional<Variables> byIteration(int iterations) {
    const CsrView rows{lower_.start, lower_.index, values_};
    const int size = rows.rows();
    if (residual_.empty()) {
      upper_ = transpose(rows, size, stop_);
      for (int j = 0; j < size; ++j) residual_.push_back(std::sqrt(12) * (fraction(mix(0, j)) - 0.5));
      direction_ = residual_;
    }
    const std::vector<Chunk> chunks = chunksOf(size, 2 * values_.size());
    const auto sumOver = [&](const auto& term) {
      const std::vector<double> sums = mapChunks(parallel_, chunks, [&](Chunk chunk) {
        double sum = 0;
        for (int j = chunk.begin; j < chunk.end; ++j) sum += term(j);
        return sum;
      });
      return std::accumulate(sums.begin(), sums.end(), 0.0);
    };
    std::vector<double> product(size);
    double squared = sumOver([&](int j) { return residual_[j] * residual_[j]; });
    for (; iterations_ < iterations; ++iterations_) {
      stop_.throwIfRequested();
      const double curvature = sumOver([&](int j) {
        double sum = diagonal_[j] * direction_[j];
        for (const CsrView& half : {rows, upper_.view()}) {
          for (int k = half.start[j]; k < half.start[j + 1]; ++k)
            sum += half.value[k] * direction_[half.index[k]];
        }
        return (product[j] = sum) * direction_[j];
      });
      if (curvature <= 0) return furthestMoving(direction_);
      const double step = squared / curvature, before = squared;
      squared = sumOver([&](int j) {
        residual_[j] -= step * product[j];
        return residual_[j] * residual_[j];
      });
      inverseSquares_ += 1 / squared;
      if (1 / std::sqrt(inverseSquares_) <= kConclusiveResidual) return Variables{};
      sumOver([&](int j) { return direction_[j] = residual_[j] + squared / before * direction_[j]; });
    }
    return std::nullopt;
  }

  const CsrView lower_;
  const ParallelFor& parallel_;
  const StopFlag& stop_;
  /// The values are zero on the diagonal, and `sizes_` sums their sizes for each variable.
  std::vector<double> diagonal_, values_, sizes_;
  Csr upper_;
  std::vector<double> residual_, direction_;
  int iterations_ = 0;
  double inverseSquares_ = 0;  // Their sum gives the least residual (Cullum and Greenbaum, 1996).
};

}  // namespace

std::vector<int> nonconvexVariables(const LinearProblem& problem, const ParallelFor& parallel,
                                    const StopFlag& stop) {
  return problem.isQuadratic() ? Correlations(problem, parallel, stop).atFault() : Variables{};
}

}  // namespace incumbent
