#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace incumbent {

inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// `parseNumber` without its shortcut.
std::optional<double> parseReal(std::string_view text);

/// The whole of `text` as a decimal number, correctly rounded. A leading plus, a Fortran D exponent, `Inf`
/// and `Infinity` are numbers; NaN is not. Sizes beyond a double's range become zero or infinite.
inline std::optional<double> parseNumber(std::string_view text) {
  // Most coefficients are small whole numbers, for which the general routine is several times slower.
  const bool negative = text.starts_with('-');
  uint32_t whole = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + negative, end, whole);
  if (error == std::errc() && stop == end) return negative ? 0.0 - whole : whole;
  return parseReal(text);
}

/// Files write a missing limit as a huge one.
inline double asLimit(double value) {
  return std::abs(value) >= 1e20 ? std::copysign(kUnlimited, value) : value;
}

}  // namespace incumbent
