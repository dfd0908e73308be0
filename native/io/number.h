#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace incumbent {

inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// `parseNumber` without its shortcut, and with NaN for what is not a number.
double parseReal(std::string_view text);

/// The whole of `text` as a decimal number, correctly rounded. A leading plus, a Fortran D exponent, `Inf`
/// and `Infinity` are numbers; NaN is not. Sizes beyond a double's range become zero or infinite.
inline std::optional<double> parseNumber(std::string_view text) {
  // Most coefficients have few digits. These and their power of ten are exact, so one division rounds right.
  constexpr int64_t kExactBelow = 100'000'000'000'000;
  const bool negative = text.starts_with('-');
  int64_t digits = 0, scale = 1;
  size_t at = negative;
  const auto hasDigit = [&] { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  while (hasDigit() && digits < kExactBelow) digits = digits * 10 + (text[at++] - '0');
  const bool startsWithDigit = at > size_t{negative};
  double value = static_cast<double>(negative ? -digits : digits);
  if (at < text.size() && text[at] == '.') {
    for (++at; hasDigit() && std::max(digits, scale) < kExactBelow; scale *= 10) {
      digits = digits * 10 + (text[at++] - '0');
    }
    value = static_cast<double>(digits) / static_cast<double>(negative ? -scale : scale);
  }
  if (!startsWithDigit || at < text.size()) value = parseReal(text);
  if (std::isnan(value)) return std::nullopt;
  return value;
}

/// Files write a missing limit as a huge one.
inline double asLimit(double value) {
  return std::abs(value) >= 1e20 ? std::copysign(kUnlimited, value) : value;
}

}  // namespace incumbent
