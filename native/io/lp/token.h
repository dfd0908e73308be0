// What the lexers of CPLEX's and lp_solve's formats share.
#pragma once

#include <string>
#include <string_view>

#include "io/diagnostics.h"
#include "io/text.h"

namespace incumbent::lp_format {

enum class Relation { AtMost, AtLeast, Equal };

struct Token {
  /// The parser joins a `Name` and a `Colon` into a `Label`. Only lp_solve's format has a `Comma`, and
  /// only CPLEX's an `Arrow` and the marks of `[ x^2 ] / 2`.
  enum class Type {
    End,
    Name,
    Number,
    Sign,
    Times,
    Relation,
    Colon,
    Comma,
    Arrow,
    Open,
    Power,
    Close,
    Slash,
    Label
  };

  Type type = Type::End;
  std::string_view text{};
  /// A number's value, or ±1 for a sign.
  double value = 0;
  Relation relation = Relation::Equal;
};

using Type = Token::Type;

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// How much of the text is digits and points, with an exponent after them.
inline size_t numberLength(std::string_view text) {
  const auto at = [&](size_t position) { return position < text.size() ? text[position] : ' '; };
  size_t end = 0;
  while (isDigit(at(end)) || at(end) == '.') ++end;
  const size_t exponent = end + 1 + (at(end + 1) == '+' || at(end + 1) == '-');
  if ((at(end) | 0x20) == 'e' && isDigit(at(exponent))) {
    for (end = exponent; isDigit(at(end));) ++end;
  }
  return end;
}

/// The relation that the text starts with.
inline Token relationAt(std::string_view text) {
  const char second = text.size() > 1 ? text[1] : ' ';
  const bool hasTwo = second == '=' || (text[0] == '=' && (second == '<' || second == '>'));
  const char direction = text[0] == '=' && hasTwo ? second : text[0];
  return {Token::Type::Relation, text.substr(0, hasTwo ? 2 : 1), 0,
          direction == '<'   ? Relation::AtMost
          : direction == '>' ? Relation::AtLeast
                             : Relation::Equal};
}

/// Whether a name has one of Unicode's spaces, dashes, quotation marks or mathematical signs.
inline bool hasTypography(std::string_view name) {
  char allBits = 0;
  for (const char c : name) allBits |= c;
  if (!(allBits & 0x80)) return false;
  constexpr std::string_view kPrefixes[] = {"\xC2\xA0", "\xC2\xB2", "\xC3\x97",     "\xE2\x80",
                                            "\xE2\x88", "\xE2\x89", "\xE3\x80\x80", "\xEF\xBB\xBF"};
  return std::ranges::any_of(kPrefixes, [&](std::string_view it) { return name.find(it) != name.npos; });
}

/// Refuses the file: this token is not what was expected.
[[noreturn]] inline void refuseToken(const Token& token, std::string_view expected,
                                     const Diagnostics& diagnostics) {
  diagnostics.fail("expected " + std::string(expected) + ", but found " +
                   (token.type == Token::Type::Label ? "the label " : "") + quote(token.text));
}

[[noreturn]] inline void refuseParenthesis(std::string_view text, const Diagnostics& diagnostics) {
  diagnostics.fail(quote(text) +
                   " is no variable: parentheses do not group terms, so give each term its own coefficient");
}

[[noreturn]] inline void refuseNumber(std::string_view text, const Diagnostics& diagnostics) {
  if (text.find('(') != text.npos) refuseParenthesis(text, diagnostics);
  diagnostics.refuseNumber(text);
}

[[noreturn]] inline void refuseTypography(std::string_view name, const Diagnostics& diagnostics) {
  diagnostics.fail(quote(name) + " has a typographic space or sign; write plain spaces, +, -, <= and >=");
}

[[noreturn]] inline void refuseArrow(std::string_view arrow, const Diagnostics& diagnostics) {
  diagnostics.fail("indicator constraints with " + quote(arrow) +
                   " are not supported; write each case with \"->\"");
}

}  // namespace incumbent::lp_format
