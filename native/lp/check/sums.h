// The arithmetic that the checks share. It is written apart from the solvers', so that one mistake cannot
// both make a wrong answer and pass it.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "lp/chunks.h"
#include "lp/norm.h"
#include "lp/problem.h"

namespace incumbent {

/// A sum, and the sum of its terms' sizes, against which its rounding error is measured.
struct Sum {
  double value = 0, size = 0;

  void add(double term) {
    value += term;
    size += std::abs(term);
  }
};

/// A sum that keeps the error of each rounding, and so has about twice a double's digits on any processor
/// (Ogita, Rump and Oishi, 2005).
class CompensatedSum {
 public:
  void add(double term) {
    const double sum = rounded_ + term, taken = sum - rounded_;
    error_ += (rounded_ - (sum - taken)) + (term - taken);
    rounded_ = sum;
    size_ += std::abs(term);
  }

  void add(const CompensatedSum& other) {
    const double size = size_ + other.size_;
    add(other.rounded_);
    error_ += other.error_;
    size_ = size;
  }

  void addProduct(double a, double b) {
    const double product = a * b;
    if (product == 0) return;
    add(product);
    error_ += std::fma(a, b, -product);
  }

  void addProduct(const CompensatedSum& a, double b) {
    addProduct(a.rounded_, b);
    error_ += a.error_ * b;
  }

  double value() const { return std::isfinite(rounded_) ? rounded_ + error_ : rounded_; }
  /// The sum with one more term, rounded only at the end.
  double plus(double term) const {
    CompensatedSum whole = *this;
    whole.add(term);
    return whole.value();
  }
  double subtractedFrom(double limit) const { return -plus(-limit) + 0.0; }
  double size() const { return size_; }

 private:
  double rounded_ = 0, error_ = 0, size_ = 0;
};

/// The limit that a multiplier belongs to in a minimization: the lower for a positive one, else the upper.
inline double limitFor(double multiplier, double lower, double upper) {
  return multiplier > 0 ? lower : upper;
}

}  // namespace incumbent
