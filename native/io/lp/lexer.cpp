#include "io/lp/lexer.h"

#include <array>
#include <string>

#include "io/number.h"
#include "io/text.h"

namespace incumbent::lp_format {
namespace {

using Kind = Token::Kind;

constexpr auto kInNames = [] {
  std::array<bool, 256> table{};
  for (int byte = '!'; byte < 256; ++byte) table[byte] = true;
  for (const char byte : std::string_view("+-*^<>=:[]\x7F")) table[byte] = false;
  return table;
}();

bool isInNames(char c) { return kInNames[static_cast<unsigned char>(c)]; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// Unicode's spaces, dashes, quotation marks and mathematical signs, which would pass as part of a name.
bool hasTypography(std::string_view name) {
  if (std::ranges::none_of(name, [](char c) { return c & 0x80; })) return false;
  constexpr std::string_view kPrefixes[] = {"\xC2\xA0", "\xC2\xB2", "\xC3\x97",     "\xE2\x80",
                                            "\xE2\x88", "\xE2\x89", "\xE3\x80\x80", "\xEF\xBB\xBF"};
  return std::ranges::any_of(kPrefixes, [&](std::string_view it) { return name.find(it) != name.npos; });
}

}  // namespace

void refuseToken(const Token& token, std::string_view expected, const Diagnostics& diagnostics) {
  diagnostics.fail("expected " + std::string(expected) + ", but found " +
                   (token.kind == Kind::Label ? "the label " : "") + quote(token.text));
}

std::string_view Lexer::take(size_t length) {
  const std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(text.size());
  return text;
}

std::string_view Lexer::leadingLabel() {
  rest_ = trimmed(rest_);
  size_t end = 0;
  while (isInNames(at(end)) || (end > 0 && at(end) == '-')) ++end;
  if (end == 0 || at(end) != ':' || hasTypography(rest_.substr(0, end))) return {};
  return take(end + 1).substr(0, end);
}

Token Lexer::next() {
  while (!rest_.empty() && isBlank(rest_[0])) rest_.remove_prefix(1);
  if (rest_.empty()) return {};
  const char first = rest_[0];
  if (isDigit(first) || (first == '.' && isDigit(at(1)))) return number();
  if (isInNames(first)) return name();
  if (rest_.starts_with("->") || rest_.starts_with("<->")) {
    diagnostics_.fail("indicator constraints (\"->\") are not supported");
  }
  if (first == '+' || first == '-') return {Kind::Sign, take(1), first == '+' ? 1.0 : -1.0};
  if (first == '<' || first == '>' || first == '=') return relation();
  if (first == ':') return {Kind::Colon, take(1)};
  if (first == '*') return {Kind::Times, take(1)};
  if (first == '[' || first == '^')
    diagnostics_.fail("quadratic terms (" + quote(take(1)) + ") are not supported");
  if (first == ']') diagnostics_.fail("this \"]\" has no \"[\" in the same name");
  diagnostics_.fail("the line has a control character (code " + std::to_string(first) +
                    "): the file is binary or damaged");
}

Token Lexer::number() {
  size_t end = 0;
  while (isDigit(at(end)) || at(end) == '.') ++end;
  const size_t exponent = end + 1 + (at(end + 1) == '+' || at(end + 1) == '-');
  if ((at(end) | 0x20) == 'e' && isDigit(at(exponent))) {
    for (end = exponent; isDigit(at(end));) ++end;
  }
  // "2x" is a term, but "2,5" and "1_000" must not become multiples of ",5" and "_000".
  const bool endsWell = !isInNames(at(end)) || isLetter(at(end)) || (at(end) == '_' && !isDigit(at(end + 1)));
  const std::optional<double> value = parseNumber(rest_.substr(0, end));
  if (value && endsWell) return {Kind::Number, take(end), *value};
  while (isInNames(at(end))) ++end;
  const std::string_view text = take(end);
  diagnostics_.fail(
      quote(text) + " is not a number" +
      (text.find(',') != text.npos ? "; write a decimal point, and no thousands separators" : ""));
}

Token Lexer::name() {
  size_t end = 0;
  // Gurobi writes indices in brackets, as in x[1,-2].
  for (int depth = 0;; ++end) {
    const char c = at(end);
    if (isInNames(c) || (depth > 0 && (c == '-' || c == ':'))) continue;
    if (c != '[' && (c != ']' || depth == 0)) {
      if (depth > 0) diagnostics_.fail("the name " + quote(take(end)) + " has no closing \"]\"");
      break;
    }
    depth += c == '[' ? 1 : -1;
  }
  const std::string_view text = take(end);
  if (hasTypography(text)) {
    diagnostics_.fail(quote(text) + " has a typographic space or sign; write plain spaces, +, -, <= and >=");
  }
  if (isKeyword(text, "INF") || isKeyword(text, "INFINITY")) return {Kind::Number, text, kUnlimited};
  if (isKeyword(text, "NAN")) diagnostics_.fail(quote(text) + " is not a number");
  return {Kind::Name, text};
}

Token Lexer::relation() {
  const bool hasTwo = at(1) == '=' || (at(0) == '=' && (at(1) == '<' || at(1) == '>'));
  const std::string_view text = take(hasTwo ? 2 : 1);
  const auto has = [&](char c) { return text.find(c) != text.npos; };
  return {Kind::Relation, text, 0,
          has('<')   ? Relation::AtMost
          : has('>') ? Relation::AtLeast
                     : Relation::Equal};
}

}  // namespace incumbent::lp_format
