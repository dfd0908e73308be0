#pragma once

#include <string_view>

#include "io/diagnostics.h"

namespace incumbent::lp_format {

enum class Relation { AtMost, AtLeast, Equal };

struct Token {
  /// The parser joins a `Name` and a `Colon` into a `Label`.
  enum class Kind { EndOfLine, Name, Number, Sign, Times, Relation, Colon, Label };

  Kind kind = Kind::EndOfLine;
  std::string_view text{};
  /// A number's value, or ±1 for a sign.
  double value = 0;
  Relation relation = Relation::Equal;
};

/// Refuses the file: this token is not what was expected.
[[noreturn]] void refuseToken(const Token& token, std::string_view expected, const Diagnostics& diagnostics);

/// Cuts one line, without its comment, into tokens. No token spans lines.
class Lexer {
 public:
  Lexer(std::string_view line, const Diagnostics& diagnostics) : rest_(line), diagnostics_(diagnostics) {}

  /// The label that the line starts with, or nothing. Here even `7:` and `cap-1:` can only be labels.
  std::string_view leadingLabel();
  Token next();

 private:
  std::string_view take(size_t length);
  char at(size_t position) const { return position < rest_.size() ? rest_[position] : ' '; }
  Token number();
  Token name();
  Token relation();

  std::string_view rest_;
  const Diagnostics& diagnostics_;
};

}  // namespace incumbent::lp_format
