#include "io/lp/parser.h"

#include "io/text.h"

namespace incumbent::lp_format {
namespace {

/// Some writers put a whole objective on one line. This is room for ten million terms.
constexpr size_t kLongestLine = 1 << 28;

/// How Gurobi, SCIP and HiGHS sign their files. They write names as given, and blanks round every operator.
constexpr std::string_view kSignatures[] = {"LP format - for model browsing", "SCIP STATISTICS",
                                            "File written by HiGHS"};

/// A row uses its variables in no helpful order, which is slow once their table has outgrown the cache.
void prefetchNames(std::string_view text, const NameTable& table) {
  constexpr int32_t kFitInCache = 1 << 17;
  if (table.size() < kFitInCache) return;
  std::string_view words[NameTable::kMostPrefetched];
  size_t count = 0;
  for (size_t at = 0, end = 0; at < text.size() && count < std::size(words); at = ++end) {
    while (end < text.size() && text[end] != ' ') ++end;
    if (text[at] >= 'A') words[count++] = text.substr(at, end - at);
  }
  table.prefetch({words, count});
}

bool mayHaveLabels(Section section) {
  return section == Section::Sets || section == Section::Functions || section == Section::Unsupported;
}

}  // namespace

Parser::Parser(Spacing spacing) : LineParser(kLongestLine), spacing_(spacing) {}

void Parser::finish() {
  finishLine();
  if (hyphenatedNameAt_ != 0) return;
  flushPendingName(Type::Name);
  if (section_ == Section::None) refuseEmptyFile();
  if (section_ != Section::End) diagnostics_.fail("the file stops without \"End\", so it may be truncated");
  if (spacing_ == Spacing::Required) ambiguousWords_.checkNames(hasKnownWriter_);
  if (spacing_ == Spacing::Optional) ambiguousWords_.checkSums(lacksBlanks_);
  rows_.finish();
  columns_.finish();
  logic_.finish();
}

void Parser::readLine(std::string_view line) {
  std::string_view text = trimmed(line.substr(0, line.find('\\')));
  if (text.empty() && section_ == Section::None) readOpeningComment(line);
  if (text.empty() || hyphenatedNameAt_ != 0) return;
  if (section_ == Section::End) return readAfterEnd(text);
  if (!text.starts_with(':')) flushPendingName(Type::Name);
  const size_t indent = text.data() - line.data();
  const std::optional<Header> header = headerOf(text);
  if (header && opensSection(*header, indent)) {
    open(*header);
    indent_ = indent;
    text = header->rest.substr(header->rest.starts_with(':'));
  } else if (section_ == Section::None) {
    diagnostics_.fail("expected Minimize or Maximize, but found " + quote(text) +
                      "; a comment starts with \\");
  }
  if (section_ != Section::Sets && section_ != Section::Functions) return readTokens(text);
  const auto control = std::ranges::find_if(text, [](char c) { return isControl(c) && !isBlank(c); });
  if (control != text.end()) diagnostics_.refuseControlCharacter(*control);
  section_ == Section::Sets ? sets_.readLine(trimmed(text)) : functions_.readLine(trimmed(text));
}

void Parser::readOpeningComment(std::string_view comment) {
  std::string plain(comment);
  std::ranges::replace_if(
      plain, [](char c) { return isBlank(c); }, ' ');
  const auto isInComment = [&](std::string_view signature) { return plain.find(signature) != plain.npos; };
  if (std::ranges::none_of(kSignatures, isInComment)) return;
  hasKnownWriter_ = true;
  spacing_ = Spacing::Required;
}

void Parser::readAfterEnd(std::string_view text) {
  const std::optional<Header> header = headerOf(text);
  if (header && header->section != Section::End && header->rest.empty()) {
    diagnostics_.fail("the section " + quote(header->words) + " comes after \"End\"");
  }
  if (!std::exchange(warnedOfTrailingText_, true)) {
    diagnostics_.warn("trailing text", "the text after \"End\" is ignored");
  }
}

/// The format reserves no words, and models do call their variables `bin`, `gen` and `end`.
bool Parser::opensSection(const Header& header, size_t indent) const {
  const bool isSense = header.section == Section::Minimize || header.section == Section::Maximize;
  const std::string_view rest = header.rest;
  if (section_ == Section::None) return isSense || header.section == Section::Unsupported;
  if (header.words.find_first_of(" \t-") != header.words.npos) return true;
  if (isSense || rows_.awaitsOperand() || columns_.awaitsName()) return false;
  if (functions_.isUnfinished() && rest.find_first_of(",)") == 0) return false;
  if (header.section == Section::Rows) return inObjective() && (rest == ":" || !rest.starts_with(':'));
  // Writers that wrap after each token put a row's label alone on its line, so "end:" is one.
  if (rest.find_first_of(":+-<>=") == 0) return false;
  // Bounds and lists have no labels, so "bin 3:" is one.
  const bool hasLabel = rest.ends_with(':') || rest.find(": ") != rest.npos;
  if (section_ == Section::Rows && hasLabel && !mayHaveLabels(header.section)) return false;
  if (section_ == Section::Bounds && isKeyword(rest, "FREE")) return false;
  if (!isList(section_) || problem_.columnNames.find(header.words) == NameTable::kMissing) return true;
  if (indent > indent_) return false;
  // HiGHS heads a list of semi-continuous variables even if there are none.
  if (section_ >= Section::SemiContinuous && !hasListed_) return true;
  diagnostics_.fail(quote(header.words) +
                    " is both a variable and a section's name; indent the variable, or spell the section "
                    "in another letter case");
}

void Parser::open(const Header& header) {
  if (header.section == Section::Rows && !inObjective()) {
    diagnostics_.fail(quote(header.words) + " must come once, straight after the objective");
  }
  if (inObjective()) rows_.finishObjective();
  rows_.finishRow();
  columns_.finishBound();
  sets_.finishSection();
  functions_.finishSection();
  refusal_ = std::string(header.feature) + " (section " + quote(header.words) + ") are not supported";
  if (section_ == Section::None && header.section == Section::Unsupported) diagnostics_.fail(refusal_);
  section_ = header.section;
  openedAt_ = diagnostics_.line;
  hasListed_ = false;
  if (section_ == Section::Maximize) problem_.maximize = true;
}

void Parser::readTokens(std::string_view text) {
  prefetchNames(text, problem_.columnNames);
  Lexer lexer(text, spacing_, brackets_, diagnostics_);
  if (section_ == Section::Unsupported && !text.empty()) throw InputError(openedAt_, refusal_);
  const std::string_view label = lexer.leadingLabel(section_ == Section::Rows && rows_.awaitsRow());
  if (!label.empty()) dispatch({Type::Label, label});
  Token token = lexer.next();
  if (token.type == Type::Colon && !pendingName_.empty()) {
    flushPendingName(Type::Label);
    token = lexer.next();
  }
  while (token.type != Type::End) {
    if (token.type == Type::Name && !noteName(token, lexer)) return;
    Token following = lexer.next();
    if (token.type == Type::Name && following.type == Type::End) {
      pendingName_ = token.text;
      pendingAt_ = diagnostics_.line;
      break;
    }
    if (token.type == Type::Name && following.type == Type::Colon) {
      token.type = Type::Label;
      following = lexer.next();
    }
    dispatch(token);
    token = following;
  }
  lacksBlanks_ |= lexer.lacksBlanks();
  brackets_ = lexer.brackets();
}

/// Takes note of the name that the lexer has just read, and says whether to read on.
bool Parser::noteName(const Token& token, const Lexer& lexer) {
  const std::string_view word = lexer.ambiguousWord();
  const bool isDeclared = section_ != Section::Rows && !inObjective();
  ambiguousWords_.see(token.text, word, isDeclared);
  if (word.size() > token.text.size() && !lacksBlanks_ && section_ != Section::End &&
      (isDeclared || isWholeFactor(token.text, word))) {
    hyphenatedNameAt_ = diagnostics_.line;
  }
  return hyphenatedNameAt_ == 0;
}

/// Whether a hyphen after this name would, as a minus, leave a linear term among quadratic ones.
bool Parser::isWholeFactor(std::string_view name, std::string_view word) const {
  if (word.data() != name.data()) return false;
  const QuadraticTerms& terms = rows_.quadratic();
  return terms.awaitsFirstFactor() || (terms.awaitsSecondFactor() && word.find_first_of("*^") == word.npos);
}

/// The column of a name in a set or a general constraint, where no sum can stand.
int32_t Parser::declaredColumn(std::string_view name) {
  const bool isNew = problem_.columnNames.find(name) == NameTable::kMissing;
  if (isNew && spacing_ == Spacing::Optional) {
    if (hasTypography(name)) refuseTypography(name, diagnostics_);
    if (name.find('-') != name.npos && !lacksBlanks_) hyphenatedNameAt_ = diagnostics_.line;
  }
  ambiguousWords_.see(name, {}, true);
  return columns_.columnOf(name);
}

void Parser::flushPendingName(Type type) {
  if (pendingName_.empty()) return;
  const int64_t line = std::exchange(diagnostics_.line, pendingAt_);
  dispatch({type, pendingName_});
  diagnostics_.line = line;
  pendingName_.clear();
}

void Parser::dispatch(const Token& token) {
  if (section_ == Section::Rows) return rows_.read(token);
  if (inObjective()) return rows_.readObjective(token);
  if (section_ == Section::Bounds) return columns_.readBound(token);
  if (section_ == Section::End) refuseToken(token, "nothing after \"End\"", diagnostics_);
  hasListed_ = true;
  columns_.readListed(token, section_);
}

}  // namespace incumbent::lp_format
