#pragma once

#include <string>
#include <string_view>

#include "io/line_parser.h"
#include "io/lp/columns.h"
#include "io/lp/headers.h"
#include "io/lp/rows.h"

namespace incumbent::lp_format {

/// Reads a CPLEX LP file.
class Parser final : public LineParser {
 public:
  Parser();

  void finish();

 private:
  void readLine(std::string_view line) override;
  void readAfterEnd(std::string_view text);
  bool opensSection(const Header& header, size_t indent) const;
  void open(const Header& header);
  void readTokens(std::string_view text);
  void releaseHeldName(Token::Kind kind);
  void dispatch(const Token& token);
  bool inObjective() const { return section_ == Section::Minimize || section_ == Section::Maximize; }

  Rows rows_{problem_, diagnostics_};
  Columns columns_{problem_, diagnostics_};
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
