#pragma once

#include <memory>
#include <vector>

#include "lp/pass.h"
#include "lp/problem.h"
#include "runtime/resources.h"
#include "runtime/stop_flag.h"
#include "runtime/thread_pool.h"

namespace incumbent::convexity {

/// Conjugate gradients for a random right-hand side. They meet a direction of negative curvature as soon as
/// Lanczos's method would find a negative eigenvalue.
class Search {
 public:
  virtual ~Search() = default;

  /// Returns false on such a direction.
  virtual bool iterate() = 0;
  virtual std::vector<double> direction() = 0;
  /// The least norm that any combination of the iterates leaves.
  virtual double leastResidual() const = 0;
};

/// The matrix is a lower triangle, its transpose and a diagonal. The second is defined only in a build with
/// CUDA.
std::unique_ptr<Search> makeCpuSearch(const CsrView& lower, const std::vector<double>& diagonal,
                                      const Resources& resources, int threads, const StopFlag& stop);
std::unique_ptr<Search> makeCudaSearch(const CsrView& lower, const std::vector<double>& diagonal,
                                       const Resources& resources, int threads, const StopFlag& stop);

}  // namespace incumbent::convexity
