#include "lp/problem.h"

#include <algorithm>
#include <cmath>

namespace incumbent {

// The squares are summed in long double, whose range holds the square of any double.

double limitNorm(std::span<const double> rowLower, std::span<const double> rowUpper) {
  long double sum = 0;
  for (size_t i = 0; i < rowLower.size(); ++i) {
    const long double lower = rowLower[i], upper = rowUpper[i];
    if (std::isfinite(rowLower[i])) sum += lower * lower;
    if (std::isfinite(rowUpper[i]) && upper != lower) sum += upper * upper;
  }
  return static_cast<double>(std::sqrt(sum));
}

double costFloor(std::span<const double> objective) {
  double least = 1, most = 0;
  for (const double cost : objective) {
    if (cost != 0) least = std::min(least, std::abs(cost));
    most = std::max(most, std::abs(cost));
  }
  return std::max(least, 1e-6 * std::min(1.0, most));
}

double euclideanNorm(std::span<const double> values) {
  long double sum = 0;
  for (const long double value : values) sum += value * value;
  return static_cast<double>(std::sqrt(sum));
}

}  // namespace incumbent
