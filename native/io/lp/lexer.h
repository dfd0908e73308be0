#pragma once

#include <string_view>

#include "io/lp/token.h"

namespace incumbent::lp_format {

/// Whether a file has blanks round every operator, so that a name may hold any sign.
enum class Spacing { Optional, Required };

/// Where a line stands towards the brackets round quadratic terms. `After` lasts for one token.
enum class Brackets { Outside, Inside, After };

/// Cuts one line, without its comment, into tokens. No token spans lines.
class Lexer {
 public:
  Lexer(std::string_view line, Spacing spacing, Brackets brackets, const Diagnostics& diagnostics)
      : rest_(line), spacing_(spacing), brackets_(brackets), diagnostics_(diagnostics) {}

  /// The label that the line starts with, or nothing. Here even `7:` and `cap*-1:` can only be labels, and so
  /// can several words if a row is due, with operators among them if blanks are required.
  std::string_view leadingLabel(bool rowIsDue);
  Token next();

  /// If the last token is a name that the other `Spacing` would read otherwise: the word that it is in.
  std::string_view ambiguousWord() const { return rest_.data() <= word_.data() + word_.size() ? word_ : ""; }
  /// Whether a blank was left out where programs write one, as in `x+y` or `2x`. Hyphens do not count.
  bool lacksBlanks() const { return lacksBlanks_; }
  /// For the next line's lexer.
  Brackets brackets() const { return brackets_; }

 private:
  std::string_view take(size_t length);
  char at(size_t position) const { return position < rest_.size() ? rest_[position] : ' '; }
  bool hasShapeAt(size_t position, std::string_view shape) const;
  /// Whether this colon or blank is inside a name's time, as in `at_08:30` or `on_2031-05-17 08:30:00`.
  bool isInTime(size_t position) const;
  size_t afterIndices(size_t open) const;
  /// Whether this ends a word even if blanks are required, as it does in a quadratic term.
  bool endsFactor(char c) const {
    return brackets_ == Brackets::Inside && (c == '*' || c == '^' || c == ']');
  }
  Token number();
  Token name();
  size_t nameEnd(size_t end);
  size_t wordEnd(size_t end);

  std::string_view rest_, word_ = rest_.substr(0, 0);
  Spacing spacing_;
  Brackets brackets_;
  const Diagnostics& diagnostics_;
  bool lacksBlanks_ = false;
};

}  // namespace incumbent::lp_format
