#include "lp/convexity/rounding.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "lp/convexity/tuning.h"

namespace incumbent::convexity {
namespace {

std::vector<double> sampleOf(const CsrView& lower) {
  std::vector<double> sizes;
  const int64_t stride = 1 + lower.value.size() / tuning::kRoundingSample;
  int row = 0;
  for (int64_t k = 0; k < std::ssize(lower.value); k += stride) {
    while (k >= lower.start[row + 1]) ++row;
    if (lower.index[k] != row && lower.value[k] != 0) sizes.push_back(std::abs(lower.value[k]));
  }
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

bool isWhole(double value) { return std::abs(value - std::round(value)) <= 1e-14 * value; }

/// The step of the last of this many digits.
double stepOf(double size, int digits) { return std::pow(10, std::floor(std::log10(size)) + 1 - digits); }

}  // namespace

Rounding roundingOf(const CsrView& lower) {
  const std::vector<double> sizes = sampleOf(lower);
  if (sizes.size() < tuning::kFewestRoundedValues) return {};
  Rounding rounding;
  const double finest = stepOf(sizes.back(), tuning::kMostDigitsOfStep);
  if (std::ranges::all_of(sizes, [&](double size) { return isWhole(size / finest); })) {
    long long steps = 0;
    for (const double size : sizes) steps = std::gcd(steps, std::llround(size / finest));
    rounding.step = finest * steps;
    if (rounding.step > tuning::kCoarsestStep) return {};
  }
  for (int digits = 5; digits >= 3 && rounding.step < stepOf(sizes.back(), digits); --digits) {
    for (const double factor : {1.0, 0.5}) {
      if (std::ranges::all_of(
              sizes, [&](double size) { return isWhole(factor * size / stepOf(factor * size, digits)); }))
        rounding.share = std::pow(10, 1 - digits);
    }
  }
  return rounding;
}

}  // namespace incumbent::convexity
