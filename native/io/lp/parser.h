#pragma once

#include <string>
#include <string_view>

#include "io/line_parser.h"
#include "io/lp/ambiguous_words.h"
#include "io/lp/columns.h"
#include "io/lp/functions.h"
#include "io/lp/headers.h"
#include "io/lp/rows.h"
#include "io/lp/sets.h"

namespace incumbent::lp_format {

/// Reads a CPLEX LP file.
class Parser : public LineParser {
 public:
  explicit Parser(Spacing spacing = Spacing::Optional);

  void finish();
  /// The line where a hyphen turned out to be part of a name, or 0. Nothing from there on has been read, and
  /// the whole file is for a `SpacedParser`.
  int64_t hyphenatedNameAt() const { return hyphenatedNameAt_; }

 private:
  void readLine(std::string_view line) override;
  void readOpeningComment(std::string_view comment);
  void readAfterEnd(std::string_view text);
  bool opensSection(const Header& header, size_t indent) const;
  void open(const Header& header);
  void readTokens(std::string_view text);
  bool noteName(const Token& token, const Lexer& lexer);
  bool isWholeFactor(std::string_view name, std::string_view word) const;
  int32_t declaredColumn(std::string_view name);
  void flushPendingName(Token::Type type);
  void dispatch(const Token& token);
  bool inObjective() const { return section_ == Section::Minimize || section_ == Section::Maximize; }

  Rows rows_{problem_, logic_, diagnostics_};
  Columns columns_{problem_, logic_, diagnostics_};
  Sets sets_{problem_.columnNames, [this](auto name) { return declaredColumn(name); }, logic_, diagnostics_};
  Functions functions_{problem_.columnNames, [this](auto name) { return declaredColumn(name); }, logic_,
                       diagnostics_};
  AmbiguousWords ambiguousWords_{problem_, diagnostics_};
  Spacing spacing_;
  Brackets brackets_ = Brackets::Outside;
  /// Whether a comment names a program that writes every blank, and whether one was left out.
  bool hasKnownWriter_ = false, lacksBlanks_ = false;
  int64_t hyphenatedNameAt_ = 0;
  Section section_ = Section::None;
  /// Of the last header.
  size_t indent_ = 0;
  int64_t openedAt_ = 0;
  bool hasListed_ = false;
  /// Why the present section is refused, should it turn out not to be empty.
  std::string refusal_;
  /// A name that ended its line, and is a label if a colon comes next.
  std::string pendingName_;
  int64_t pendingAt_ = 0;
  bool warnedOfTrailingText_ = false;
};

/// Reads a CPLEX LP file in which only a blank ends a name.
struct SpacedParser final : Parser {
  SpacedParser() : Parser(Spacing::Required) {}
};

}  // namespace incumbent::lp_format
