#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "io/line_parser.h"
#include "io/mps/records.h"

namespace incumbent::mps {

/// Reads an MPS file.
class Parser final : public LineParser {
 public:
  Parser();

  void feed(std::string_view chunk, const ReaderThreads& threads) override;
  /// Ends the input, and completes `problem()` and `warnings()`.
  void finish();

 private:
  size_t readSection(std::string_view lines, const ReaderThreads& threads);
  size_t commit(const Slice& slice);
  void readComment(std::string_view line);
  void readLine(std::string_view line) override;
  void readHeader();
  void checkQuadraticRow() const;
  void readSetting(int firstField);
  void readAfterEnd(std::string_view line);
  void refuseIfUnsupported(std::string_view word) const;
  void checkOrder(Section next) const;

  Model model_{problem_, logic_, diagnostics_};
  Records records_{model_, logic_, diagnostics_};
  Fields fields_;
  std::vector<Slice> slices_;
  Section section_ = Section::None;
  std::set<Section> seen_;
  /// OBJSENSE or OBJNAME has been opened, and its one value is still to come.
  bool awaitsSetting_ = false;
  /// The first line with text after ENDATA, or 0, and whether that text is more than a NAME line.
  int64_t trailingTextAt_ = 0;
  bool hasTrailingData_ = false;
  bool isFromLpSolve_ = false;
};

}  // namespace incumbent::mps
