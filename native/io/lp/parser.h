#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/line_splitter.h"
#include "io/lp/columns.h"
#include "io/lp/headers.h"
#include "io/lp/rows.h"

namespace incumbent::lp_format {

/// Reads a CPLEX LP file from chunks of bytes, cut anywhere. It is used as `mps::Parser` is.
class Parser {
 public:
  Parser();
  Parser(const Parser&) = delete;

  void feed(std::string_view chunk) { lines_.feed(chunk); }
  void finish();

  ProblemBuilder& problem() { return problem_; }
  std::vector<Warning> warnings() const { return diagnostics_.warnings(); }

 private:
  void readLine(std::string_view line);
  void readAfterEnd(std::string_view text);
  bool opensSection(const Header& header, size_t indent) const;
  void open(const Header& header);
  void readTokens(std::string_view text);
  void releaseHeldName(Token::Kind kind);
  void dispatch(const Token& token);
  bool inObjective() const { return section_ == Section::Minimize || section_ == Section::Maximize; }

  Diagnostics diagnostics_;
  ProblemBuilder problem_{diagnostics_};
  Rows rows_{problem_, diagnostics_};
  Columns columns_{problem_, diagnostics_};
  LineSplitter lines_;
  Section section_ = Section::None;
  /// Of the last header.
  size_t indent_ = 0;
  int64_t openedAt_ = 0;
  /// Why the present section is refused, should it turn out not to be empty.
  std::string refusal_;
  /// A name that ended its line, and is a label if a colon comes next.
  std::string heldName_;
  int64_t heldAt_ = 0;
  bool warnedOfTrailingText_ = false;
};

}  // namespace incumbent::lp_format
