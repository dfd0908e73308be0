#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string_view>

namespace incumbent {

inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The whole of `text` as a decimal number, correctly rounded. A leading plus, a Fortran D exponent, `Inf`
/// and `Infinity` are numbers; NaN is not. Sizes beyond a double's range become zero or infinite.
std::optional<double> parseNumber(std::string_view text);

/// Files write a missing limit as a huge one.
inline double asLimit(double value) {
  return std::abs(value) >= 1e20 ? std::copysign(kUnlimited, value) : value;
}

}  // namespace incumbent
