#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "io/line_splitter.h"
#include "io/mps/records.h"

namespace incumbent::mps {

/// Reads an MPS file from chunks of bytes, cut anywhere. A bad file throws `InputError`, after which the
/// parser must not be used again.
class Parser {
 public:
  Parser();
  Parser(const Parser&) = delete;

  void feed(std::string_view chunk) { lines_.feed(chunk); }
  /// Ends the input, and completes `problem()` and `warnings()`.
  void finish();

  ProblemBuilder& problem() { return problem_; }
  std::vector<Warning> warnings() const { return diagnostics_.warnings(); }

 private:
  void readLine(std::string_view line);
  void readHeader();
  void readSetting(int firstField);
  void readAfterEnd(std::string_view line);
  void refuseIfUnsupported(std::string_view word) const;
  void checkOrder(Section next) const;

  Diagnostics diagnostics_;
  ProblemBuilder problem_{diagnostics_};
  Model model_{problem_, diagnostics_};
  Records records_{model_, diagnostics_};
  LineSplitter lines_;
  Fields fields_;
  Section section_ = Section::None;
  std::set<Section> seen_;
  /// OBJSENSE or OBJNAME has been opened, and its one value is still to come.
  bool awaitsSetting_ = false;
  bool warnedOfTrailingText_ = false;
  int64_t maximizeCommentAt_ = 0;
};

}  // namespace incumbent::mps
