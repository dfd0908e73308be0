#include "io/number.h"

#include <charconv>
#include <cstdlib>
#include <string>

namespace incumbent {

double parseReal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc::invalid_argument) return NAN;
  if (stop != end) {
    if (*stop != 'D' && *stop != 'd') return NAN;
    std::string respelt(text);
    respelt[stop - text.data()] = 'e';
    return parseReal(respelt);
  }
  // from_chars does not say on which side the range was left.
  if (error == std::errc::result_out_of_range) return std::strtod(std::string(text).c_str(), nullptr);
  return value;
}

}  // namespace incumbent
