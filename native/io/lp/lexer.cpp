#include "io/lp/lexer.h"

#include <array>
#include <string>

#include "io/number.h"
#include "io/text.h"

namespace incumbent::lp_format {
namespace {

constexpr auto kInNames = [] {
  std::array<bool, 256> table{};
  for (int byte = '!'; byte < 256; ++byte) table[byte] = true;
  for (const char byte : std::string_view("+-*^<>=:[]()\x7F")) table[byte] = false;
  return table;
}();

/// Bounds the search for the end of a name with signs or brackets. CPLEX, Gurobi and GLPK stop at 255 bytes.
constexpr size_t kLongestName = 1024;

/// Nobody writes this for a subtraction.
constexpr std::string_view kDate = "0000-00-00";

bool isInNames(char c) { return kInNames[static_cast<unsigned char>(c)]; }
bool isInWords(char c) { return !isControl(c) && c != ' ' && c != '\x7F'; }
bool isSign(char c) { return c == '+' || c == '-'; }
bool isRelation(char c) { return c == '<' || c == '>' || c == '='; }
bool opens(char c) { return c == '[' || c == '('; }
bool closes(char c) { return c == ']' || c == ')'; }

}  // namespace

std::string_view Lexer::take(size_t length) {
  const std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(text.size());
  return text;
}

std::string_view Lexer::leadingLabel(bool rowIsDue) {
  rest_ = trimmed(rest_);
  size_t colon = 0;
  bool hasRelation = false, hasOperator = false;
  for (size_t end = 0; end < rest_.size() && at(0) != ':'; ++end) {
    const char c = at(end), next = at(end + 1);
    if (isInNames(c)) continue;
    if (opens(c)) {
      end = std::max(end + 1, afterIndices(end)) - 1;
    } else if (c == ':') {
      // One inside the word ends the label only if none ends the word, and no name can hold it.
      const bool mayBeInName = hasOperator || (!rowIsDue && (spacing_ == Spacing::Required || isInTime(end)));
      if (isBlank(next) || (colon == 0 && !mayBeInName)) colon = end;
    } else if (isBlank(c)) {
      if (!rowIsDue || (colon > 0 && !isInTime(colon))) break;
      hasOperator |= hasRelation || isSign(next) || isRelation(next);
      if (hasOperator && spacing_ == Spacing::Optional) break;
    } else if (!isInWords(c)) {
      break;
    }
    hasRelation |= isRelation(c);
  }
  if (colon == 0) return {};
  return trimmed(take(colon + 1).substr(0, colon));
}

Token Lexer::next() {
  while (!rest_.empty() && isBlank(rest_[0])) rest_.remove_prefix(1);
  if (rest_.empty()) return {};
  const char first = rest_[0];
  if (brackets_ == Brackets::After) {
    brackets_ = Brackets::Outside;
    // Anywhere else a slash may start a name.
    if (first == '/') return {Type::Slash, take(1)};
  }
  if (isDigit(first) || (first == '.' && isDigit(at(1)))) return number();
  if (isInNames(first)) return name();
  if (rest_.starts_with("->")) return {Type::Arrow, take(2)};
  if (rest_.starts_with("<->")) refuseArrow("<->", diagnostics_);
  if (isSign(first)) return {Type::Sign, take(1), first == '+' ? 1.0 : -1.0};
  if (isRelation(first)) {
    const Token token = relationAt(rest_);
    take(token.text.size());
    return token;
  }
  if (first == ':') return {Type::Colon, take(1)};
  if (first == '*') return {Type::Times, take(1)};
  if (first == '(' || first == ')') return name();
  if (first == '[' && spacing_ == Spacing::Required) {
    const std::string_view indices = rest_.substr(0, afterIndices(0));
    if (!indices.empty() && indices.find_first_of("*^ \t") == indices.npos) return name();
  }
  if (first == '^') return {Type::Power, take(1)};
  if (first == '[') {
    brackets_ = Brackets::Inside;
    return {Type::Open, take(1)};
  }
  if (first == ']' && brackets_ == Brackets::Inside) {
    brackets_ = Brackets::After;
    return {Type::Close, take(1)};
  }
  if (first == ']') diagnostics_.fail("this \"]\" has no \"[\"");
  diagnostics_.refuseControlCharacter(first);
}

Token Lexer::number() {
  size_t end = numberLength(rest_);
  const char after = at(end);
  const std::optional<double> value = parseNumber(rest_.substr(0, end));
  if (value && isBlank(after)) return {Type::Number, take(end), *value};
  const bool startsName =
      spacing_ == Spacing::Required ? !isRelation(after) && !endsFactor(after) : hasShapeAt(0, kDate);
  if (startsName) return name();
  // "2x" is a term, but "2,5" and "1_000" must not become multiples of ",5" and "_000".
  const bool endsWell =
      (!isInNames(after) && after != '(') || isLetter(after) || (after == '_' && !isDigit(at(end + 1)));
  if (value && endsWell) {
    lacksBlanks_ |= after != '-' && ambiguousWord().empty();
    return {Type::Number, take(end), *value};
  }
  while (isInNames(at(end)) || at(end) == '(') ++end;
  refuseNumber(take(end), diagnostics_);
}

Token Lexer::name() {
  // Most names are ASCII, like x1 or x[1,2], and end at a blank. One pass settles those.
  char allBits = 0;
  const auto plainEnd = [&](size_t from) {
    for (; from < rest_.size() && isInNames(rest_[from]); ++from) allBits |= rest_[from];
    return from;
  };
  size_t end = plainEnd(0);
  if (end > 0 && opens(at(end))) {
    if (const size_t close = plainEnd(end + 1); closes(at(close))) end = close + 1;
  }
  const bool isPlain = isBlank(at(end)) && !isDigit(at(0));
  if (!isPlain) end = spacing_ == Spacing::Required ? wordEnd(end) : nameEnd(end);
  const std::string_view text = take(end);
  const bool mayHaveTypography = spacing_ == Spacing::Optional && (!isPlain || (allBits & 0x80));
  if (mayHaveTypography && hasTypography(text)) refuseTypography(text, diagnostics_);
  if (isKeyword(text, "INF") || isKeyword(text, "INFINITY")) return {Type::Number, text, kUnlimited};
  if (isKeyword(text, "NAN")) refuseNumber(text, diagnostics_);
  return {Type::Name, text};
}

/// In `shape`, 0 stands for any digit. A position before the start has wrapped round, and has no shape.
bool Lexer::hasShapeAt(size_t position, std::string_view shape) const {
  return position < rest_.size() && std::ranges::equal(rest_.substr(position, shape.size()), shape, {},
                                                       [](char c) { return isDigit(c) ? '0' : c; });
}

bool Lexer::isInTime(size_t position) const {
  if (at(position) == ' ') return hasShapeAt(position - kDate.size(), "0000-00-00 00:00");
  return hasShapeAt(position - 3, "_00:00") || hasShapeAt(position - 3, "T00:00") ||
         hasShapeAt(position - 5, "00:00:00") || hasShapeAt(position - 13, "0000-00-00 00:00");
}

/// Where the bracket at `open` has been closed, as in x[1,-2] or x(New York), or 0 if terms follow it.
size_t Lexer::afterIndices(size_t open) const {
  int depth = 0;
  for (size_t end = open; end < std::min(rest_.size(), open + kLongestName); ++end) {
    const char c = rest_[end];
    if (isInNames(c)) continue;
    depth += opens(c) - closes(c);
    if (depth == 0) return end + 1;
    if (isControl(c) && !isBlank(c)) break;
    const bool isOperator = isSign(c) || isRelation(c) || c == '*' || c == '^';
    if (!isOperator || (spacing_ == Spacing::Required && open > 0 && rest_[open] == '[')) continue;
    const bool isApart = isBlank(at(end + 1)) || (isBlank(at(end - 1)) && at(end - 2) != ',');
    const bool isSum = spacing_ == Spacing::Optional && rest_[open] == '(' && (open == 0 || c != '-');
    if (isApart || isSum) break;
  }
  return 0;
}

/// Where the name that has reached `end` stops, if operators need no blanks.
size_t Lexer::nameEnd(size_t end) {
  for (;;) {
    const char c = at(end);
    if (isInNames(c) || ((c == ':' || (c == ' ' && isDigit(at(end + 1)))) && isInTime(end))) {
      ++end;
    } else if (c == '-' && hasShapeAt(end - 4, kDate)) {
      end += 6;
    } else if (const size_t after = opens(c) ? afterIndices(end) : 0) {
      end = after;
    } else if (c == '(' && end > 0) {
      // A name that its writer cut short. Were terms to follow, their ")" would be refused.
      ++end;
    } else {
      break;
    }
  }
  const char c = at(end);
  if (c == '[' || c == '(' || c == ')') {
    while (isInWords(at(end))) ++end;
    if (c == '[') diagnostics_.fail("the name " + quote(take(end)) + " has no closing \"]\"");
    refuseParenthesis(take(end), diagnostics_);
  }
  const bool isHyphen = c == '-' && isInNames(at(end + 1));
  lacksBlanks_ |= !isHyphen && (isSign(c) || isRelation(c) || (c == '*' && endsFactor(c)));
  if ((at(0) == '(' || (isHyphen && !lacksBlanks_)) && rest_.data() >= word_.data() + word_.size()) {
    size_t last = end;
    while (isHyphen && isInWords(at(last)) && !isRelation(at(last)) && at(last) != '+') ++last;
    if (last > kLongestName) {
      lacksBlanks_ = true;
    } else {
      word_ = rest_.substr(0, last);
    }
  }
  return end;
}

/// The same, if they do need blanks.
size_t Lexer::wordEnd(size_t end) {
  bool isAmbiguous = isDigit(at(0)) || at(0) == '.' || at(0) == '(';
  for (char c = at(end); isInWords(c) || isInTime(end); c = at(end)) {
    if (endsFactor(c) || (c == ':' && isBlank(at(end + 1)))) break;
    if (isRelation(c) && at(end + 1) == '=') break;
    const size_t after = opens(c) ? afterIndices(end) : 0;
    if (end == 0 && after == 0 && !isInNames(c)) refuseParenthesis(take(1), diagnostics_);
    isAmbiguous |= isSign(c) || c == '*' || c == '^' || c == ':';
    end = std::max(end + 1, after);
  }
  if (isAmbiguous) word_ = rest_.substr(0, end);
  return end;
}

}  // namespace incumbent::lp_format
