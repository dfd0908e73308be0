#include "io/mps/parser.h"

#include <string>

#include "io/text.h"

namespace incumbent::mps {
namespace {

constexpr size_t kLongestLine = 1 << 20;
constexpr size_t kSliceBytes = 1 << 14, kSlicesOfThread = 4;
/// More would only wait for the one that commits.
constexpr size_t kMostThreads = 12;
/// How many records ahead the place of a new name is fetched.
constexpr size_t kLookAhead = 32;
/// How much is read without the scanner from a line that may add a column, so that threads restart seldom.
constexpr size_t kUnscannedBytes = 1 << 18;

std::string label(Section section) { return std::string(nameOf(section)); }

}  // namespace

Parser::Parser() : LineParser(kLongestLine) {}

void Parser::feed(std::string_view chunk, const ReaderThreads& threads) {
  while (!chunk.empty()) {
    // Up to a line feed, after which `splitLines` holds nothing back.
    const std::string_view first = chunk.substr(0, std::min(chunk.find('\n'), chunk.size()) + 1);
    splitLines(first);
    chunk.remove_prefix(first.size());
    if (!Scanner::knows(section_)) continue;
    chunk.remove_prefix(readSection(chunk.substr(0, chunk.rfind('\n') + 1), threads));
  }
}

/// Reads some of these whole lines, and gives their length. Scanning stops where the section changes.
size_t Parser::readSection(std::string_view lines, const ReaderThreads& threads) {
  const size_t count = (lines.size() + kSliceBytes - 1) / kSliceBytes;
  const int teamSize = threads.atMost(std::min(count / kSlicesOfThread, kMostThreads));
  slices_.resize(std::max(slices_.size(), 1 + (teamSize - 1) * kSlicesOfThread * 2));
  const auto startOf = [lines](size_t slice) {
    return slice == 0 ? 0 : lines.find('\n', std::min(slice * kSliceBytes, lines.size()) - 1) + 1;
  };
  const Section section = section_;
  const Scanner scanner(model_, section, records_.isFreeForm());
  size_t length = 0;
  threads.pipeline(
      teamSize, count, slices_,
      [&](size_t i, Slice& slice) {
        slice.text = lines.substr(startOf(i), startOf(i + 1) - startOf(i));
        scanner.scan(slice);
      },
      [&](const Slice& slice) {
        const size_t taken = commit(slice);
        length += taken;
        return section_ == section && taken == slice.text.size();
      });
  if (section_ != section || length == lines.size()) return length;
  const size_t end = lines.find('\n', std::min(length + kUnscannedBytes, lines.size()) - 1) + 1;
  splitLines(lines.substr(length, end - length));
  return end;
}

/// Takes the slice's lines in order until the section changes, or until one may add a column while other
/// threads look columns up. Gives the length of those that it took.
size_t Parser::commit(const Slice& slice) {
  const Section section = section_;
  const NameTable& growing = section == Section::Rows ? problem_.rowNames : problem_.columnNames;
  const std::span<const Scanned> records = slice.records;
  for (size_t k = 0; k < records.size(); ++k) {
    const Scanned& later = records[std::min(k + kLookAhead, records.size() - 1)];
    if (later.nameSize != 0) growing.prefetch(later.nameHash);
    const Scanned& record = records[k];
    if (record.type == Scanned::Type::NotPlain) {
      if (Scanner::looksUpColumns(section)) return record.line - slice.text.data();
      const std::string_view line = slice.lineOf(record);
      splitLines(line);
      if (section_ != section) return line.data() + line.size() - slice.text.data();
    } else {
      if (record.type == Scanned::Type::Line) countLine();
      records_.commit(record, slice, section);
    }
  }
  return slice.text.size();
}

void Parser::finish() {
  slices_.clear();
  finishLine();
  if (section_ == Section::None) refuseEmptyFile();
  if (section_ != Section::End) {
    diagnostics_.fail("the file ends in " + label(section_) + " without ENDATA, so it may be truncated");
  }
  // lp_solve negates the objective's constant only under OBJSENSE MAX.
  if (isFromLpSolve_ && !problem_.maximize) problem_.offset = 0 - problem_.offset;
  if (trailingTextAt_ != 0)
    diagnostics_.warn("trailing text", {trailingTextAt_, "the text after ENDATA is ignored"});
  using Listing = QuadraticBuilder::Listing;
  model_.finish(seen_.contains(Section::BothTriangles) ? Listing::BothTriangles : Listing::OneTriangle);
}

/// Some programs say in a comment how their file is meant.
void Parser::readComment(std::string_view line) {
  if (section_ >= Section::Rows) return;
  // PuLP records the sense only like this, unless it is told otherwise.
  if (isKeyword(trimmed(line), "*SENSE:MAXIMIZE") && !seen_.contains(Section::ObjSense))
    problem_.maximize = true;
  isFromLpSolve_ |= line.starts_with("*<meta creator='lp_solve");
  // SCIP repeats zeros in a quadratic row, whose refusal says more than that of a duplicate would.
  if (line.starts_with("* SCIP STATISTICS")) model_.skipZeros();
}

void Parser::readLine(std::string_view line) {
  if (line.starts_with('*')) return readComment(line);
  if (section_ == Section::End) return readAfterEnd(line);
  if (const std::optional<char> control = splitAtBlanks(line, fields_))
    diagnostics_.refuseControlCharacter(*control);
  if (fields_.count == 0) return;
  const bool indented = isBlank(line[0]);
  // A name may start with an asterisk, so an indented comment needs a blank after its own.
  if (indented && fields_[0] == "*") return;
  if (awaitsSetting_ && (indented || !sectionOf(fields_[0]))) return readSetting(0);
  if (!indented) return readHeader();
  if (section_ >= Section::Rows) return records_.read(fields_, section_);
  diagnostics_.fail("expected a section's name, starting in column 1, but found " + quote(trimmed(line)));
}

void Parser::readHeader() {
  const std::string_view word = fields_[0];
  const bool hasArgument = fields_.count > 1 && fields_[1][0] != '$' && fields_[1][0] != '*';
  const bool namesRow = (isKeyword(word, "QSECTION") || isKeyword(word, "QCMATRIX")) && fields_.count > 1 &&
                        (hasArgument || model_.hasRow(fields_[1]));
  if (namesRow) checkQuadraticRow();
  refuseIfUnsupported(word);
  const std::optional<Section> next = sectionOf(word);
  if (!next) {
    diagnostics_.fail("unknown section " + quote(word) +
                      (section_ == Section::None
                           ? "; an MPS file starts with NAME or ROWS, and a comment with *"
                           : "; a data line starts with a blank, and a comment with *"));
  }
  if (awaitsSetting_) diagnostics_.fail(label(section_) + " has no value");
  if (*next >= Section::Rows && hasArgument && !namesRow) {
    diagnostics_.fail("unexpected " + quote(fields_[1]) + " after " + std::string(word) +
                      "; a data line starts with a blank");
  }
  checkOrder(*next);
  if (section_ == Section::Rows) model_.finishRows();
  records_.finishSection();
  section_ = *next;
  seen_.insert(section_);
  awaitsSetting_ = section_ == Section::ObjSense || section_ == Section::ObjName;
  if (awaitsSetting_ && fields_.count > 1) readSetting(1);
}

/// Refuses the QSECTION or QCMATRIX of this line, unless it is the objective's QSECTION.
void Parser::checkQuadraticRow() const {
  // In fixed form the name may have spaces.
  const std::string_view rest = trimmed(fields_.line.substr(fields_.position(1)));
  const std::string_view row = model_.hasRow(rest) ? rest : fields_[1];
  model_.declaredRow(row);
  if (!model_.isObjective(row)) {
    diagnostics_.fail("row " + quote(row) + " is a quadratic constraint (section " + std::string(fields_[0]) +
                      "), and those are not supported");
  }
  if (isKeyword(fields_[0], "QCMATRIX"))
    diagnostics_.fail("QCMATRIX is for quadratic constraints; give the objective QMATRIX or QUADOBJ");
}

void Parser::checkOrder(Section next) const {
  if (isQuadratic(next) && std::ranges::any_of(seen_, isQuadratic))
    diagnostics_.fail("a second section of quadratic objective terms");
  // lp_solve gives each set a section of its own.
  if (seen_.contains(next) && next != Section::Sets)
    diagnostics_.fail("a second " + label(next) + " section");
  if (next == Section::ObjName && seen_.contains(Section::Rows)) {
    diagnostics_.fail("OBJNAME must come before ROWS");
  }
  for (const Section needed : {Section::Rows, Section::Columns}) {
    if (next > needed && !seen_.contains(needed)) {
      diagnostics_.fail("a " + label(needed) + " section must come before " + label(next));
    }
  }
}

void Parser::readSetting(int firstField) {
  const std::string_view value = trimmed(fields_.line.substr(fields_.position(firstField)));
  awaitsSetting_ = false;
  if (section_ == Section::ObjName) return model_.nameObjective(value);
  const std::optional<bool> maximize = meansMaximize(value);
  if (!maximize) diagnostics_.fail("unknown objective sense " + quote(value) + "; expected MIN or MAX");
  problem_.maximize = *maximize;
}

/// Some writers append the quadratic part after ENDATA, as if it were a second file.
void Parser::readAfterEnd(std::string_view line) {
  const std::string_view text = trimmed(line);
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  const Section section = sectionOf(word).value_or(Section::None);
  if (isQuadratic(section) && !hasTrailingData_) {
    seen_.erase(Section::End);
    trailingTextAt_ = 0;
    section_ = Section::Name;
    return readLine(text);
  }
  refuseIfUnsupported(word);
  if (holdsLogic(section) || isQuadratic(section)) {
    diagnostics_.fail("the section " + std::string(word) + " comes after ENDATA");
  }
  if (text.empty() || text.starts_with('*')) return;
  hasTrailingData_ |= section != Section::Name;
  if (trailingTextAt_ == 0) trailingTextAt_ = diagnostics_.line;
}

void Parser::refuseIfUnsupported(std::string_view word) const {
  if (const auto what = unsupportedSection(word)) {
    diagnostics_.fail(std::string(*what) + " (section " + std::string(word) + ") are not supported");
  }
}

}  // namespace incumbent::mps
