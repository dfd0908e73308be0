// libFuzzer's entry to the MPS and LP parsers. FUZZ_TARGET picks one.
#include <cassert>
#include <cstdlib>
#include <string>
#include <vector>

#include "io/lp/parser.h"
#include "io/lp_solve/parser.h"
#include "io/mps/parser.h"

namespace incumbent::fuzz {

ThreadPool pool(4);
const StopFlag stop;
const ReaderThreads threads(pool, stop);

/// All that a parser makes of a file.
struct Outcome {
  /// The refusal, or the warnings.
  std::vector<std::pair<int64_t, std::string>> messages;
  std::vector<std::string> names;
  std::vector<double> objective, lower, upper, rowLower, rowUpper, values, quadraticValues;
  std::vector<int32_t> rowStart, columns, quadraticRowStart, quadraticColumns;
  std::vector<uint8_t> integer;
  std::vector<LogicPart> logic;
  double offset = 0;
  bool maximize = false;

  bool operator==(const Outcome&) const = default;
};

void takeNames(const NameTable& table, Outcome& outcome) {
  for (int32_t id = 0; id < table.size(); ++id) {
    // They reach JavaScript one a line.
    assert(!table[id].empty() && table[id].find('\n') == std::string_view::npos);
    assert(table.find(table[id]) == id);
    outcome.names.emplace_back(table[id]);
  }
}

Outcome take(ProblemBuilder& problem) {
  Outcome it{.offset = problem.offset, .maximize = problem.maximize};
  takeNames(problem.rowNames, it);
  takeNames(problem.columnNames, it);
  it.objective = it.lower = it.upper = std::vector<double>(problem.columnNames.size());
  it.integer.resize(problem.columnNames.size());
  it.rowLower = it.rowUpper = std::vector<double>(problem.rowNames.size());
  it.rowStart.resize(problem.rowNames.size() + 1);
  it.columns.resize(problem.nonzeros());
  it.values.resize(problem.nonzeros());
  it.quadraticValues.resize(problem.quadratic.values.size());
  it.quadraticColumns.resize(it.quadraticValues.size());
  if (!it.quadraticValues.empty()) it.quadraticRowStart.resize(it.objective.size() + 1);
  problem.moveInto({it.objective, it.lower, it.upper, it.rowLower, it.rowUpper, it.rowStart, it.columns,
                    it.values, it.integer, it.quadraticRowStart, it.quadraticColumns, it.quadraticValues},
                   threads);
  return it;
}

void requireValidMatrix(const std::vector<int32_t>& rowStart, const std::vector<int32_t>& columns,
                        const std::vector<double>& values, size_t width, bool isTriangle) {
  for (const double value : values) assert(std::isfinite(value) && value != 0);
  assert(rowStart.front() == 0 && rowStart.back() == std::ssize(values));
  std::vector<int> lastRow(width, -1);
  for (int row = 0; row + 1 < std::ssize(rowStart); ++row) {
    assert(rowStart[row] <= rowStart[row + 1]);
    for (int k = rowStart[row]; k < rowStart[row + 1]; ++k) {
      assert(lastRow.at(columns[k]) != row && (!isTriangle || columns[k] <= row));
      lastRow[columns[k]] = row;
    }
  }
}

void requireValid(const Outcome& it) {
  assert(std::isfinite(it.offset));
  for (const double cost : it.objective) assert(std::isfinite(cost));
  for (const auto* side : {&it.lower, &it.rowLower}) {
    for (const double limit : *side) assert(limit == -kUnlimited || std::abs(limit) < 1e20);
  }
  for (const auto* side : {&it.upper, &it.rowUpper}) {
    for (const double limit : *side) assert(limit == kUnlimited || std::abs(limit) < 1e20);
  }
  requireValidMatrix(it.rowStart, it.columns, it.values, it.objective.size(), false);
  if (it.quadraticValues.empty()) return;
  requireValidMatrix(it.quadraticRowStart, it.quadraticColumns, it.quadraticValues, it.objective.size(),
                     true);
}

void requireValidLogic(const Outcome& it) {
  using enum LogicPart::Type;
  const auto isColumn = [&](int32_t column) { return column >= 0 && column < std::ssize(it.objective); };
  for (const LogicPart& part : it.logic) {
    assert(std::ranges::all_of(part.columns, isColumn));
    for (const double number : part.numbers) assert(std::isfinite(number));
    assert(part.type == Sos1 || part.type == Sos2 || isColumn(part.column));
    if (part.type == Indicator) assert(part.row < std::ssize(it.rowLower) && it.integer[part.column]);
  }
}

/// Any exception but an `InputError` escapes, and so is a find.
template <class Parser>
Outcome read(std::string_view text, size_t chunkBytes) {
  try {
    Parser parser;
    for (size_t at = 0; at < text.size(); at += chunkBytes) {
      // A copy, which is freed as a real chunk is.
      const std::string_view piece = text.substr(at, chunkBytes);
      const std::vector<char> chunk(piece.begin(), piece.end());
      parser.feed({chunk.data(), chunk.size()}, threads);
    }
    parser.finish();
    Outcome outcome = take(parser.problem());
    outcome.logic = parser.logic();
    if constexpr (std::is_same_v<Parser, lp_format::Parser>) {
      // Such a file is read again, so its logic is left unchecked.
      if (parser.hyphenatedNameAt() != 0) outcome.logic.clear();
    }
    requireValid(outcome);
    requireValidLogic(outcome);
    for (const auto& [line, warning] : parser.warnings()) outcome.messages.emplace_back(line, warning);
    return outcome;
  } catch (const InputError& error) {
    assert(error.line >= 1);
    return {.messages = {{error.line, error.what()}}};
  }
}

}  // namespace incumbent::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace incumbent;
  static const std::string_view target = std::getenv("FUZZ_TARGET") ? std::getenv("FUZZ_TARGET") : "mps";
  static const auto read = target == "lp"         ? fuzz::read<lp_format::Parser>
                           : target == "lp-solve" ? fuzz::read<lp_solve::Parser>
                                                  : fuzz::read<mps::Parser>;

  const std::string_view text(reinterpret_cast<const char*>(data), size);
  // Where the chunks are cut must change nothing.
  assert(read(text, size) == read(text, 1 + size % 61));
  return 0;
}
