#include "lp/problem.h"

#include <algorithm>
#include <cmath>

namespace incumbent {

// The squares are summed in long double, whose range holds the square of any double.

double limitNorm(std::span<const double> rowLower, std::span<const double> rowUpper) {
  long double sum = 0;
  for (size_t i = 0; i < rowLower.size(); ++i) {
    // Chosen as doubles: x87 processors take hundreds of cycles over an infinity.
    const double lower = std::isfinite(rowLower[i]) ? rowLower[i] : 0;
    const double upper = std::isfinite(rowUpper[i]) && rowUpper[i] != rowLower[i] ? rowUpper[i] : 0;
    sum += static_cast<long double>(lower) * lower + static_cast<long double>(upper) * upper;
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
