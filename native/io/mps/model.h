#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/diagnostics.h"
#include "io/logic_builder.h"
#include "io/mps/keywords.h"
#include "io/number.h"
#include "io/problem_builder.h"
#include "io/quadratic_builder.h"
#include "io/text.h"

namespace incumbent::mps {

/// Moves a limit. A missing one stays missing, even against an opposite infinity.
inline double shifted(double limit, double by) { return std::isinf(limit) ? limit : asLimit(limit + by); }

struct Sides {
  std::optional<double> lower, upper;
};

inline Sides sidesOf(BoundType type, double value) {
  using enum BoundType;
  if (type == UP || type == UI || type == SC || type == SI) return {{}, value};
  if (type == LO || type == LI) return {value, {}};
  if (type == FX) return {value, value};
  if (type == MI) return {-kUnlimited, {}};
  if (type == PL) return {{}, kUnlimited};
  return type == BV ? Sides{0, 1} : Sides{-kUnlimited, kUnlimited};
}

/// What the records of an MPS file mean, however they were written. docs/reference/linear-files.md states
/// each convention.
class Model {
 public:
  Model(ProblemBuilder& problem, LogicBuilder& logic, Diagnostics& diagnostics)
      : problem_(problem), logic_(logic), diagnostics_(diagnostics), quadratic_(problem, diagnostics) {}

  /// These two give `NameTable::kMissing` for a name that the file has not declared.
  int32_t findRow(const HashedName& name) const {
    if (hasObjective_ && isSame(name.text, objectiveName_)) return kObjective;
    const int32_t row = problem_.rowNames.find(name);
    return row == NameTable::kMissing && droppedRows_.find(name) != NameTable::kMissing ? kDropped : row;
  }

  int32_t findColumn(std::string_view name) const { return problem_.columnNames.find(name); }
  bool hasRow(std::string_view name) const { return findRow(HashedName(name)) != NameTable::kMissing; }
  bool hasColumn(std::string_view name) const { return findColumn(name) != NameTable::kMissing; }

  /// These two refuse it.
  int32_t declaredRow(std::string_view name) const {
    const int32_t row = findRow(HashedName(name));
    if (row == NameTable::kMissing) diagnostics_.fail("row " + quote(name) + " is not declared in ROWS");
    return row;
  }

  int32_t declaredColumn(std::string_view name) const {
    const int32_t column = findColumn(name);
    if (column == NameTable::kMissing) diagnostics_.fail(describeAbsence(name));
    return column;
  }

  /// Adds the column if it is new. Some writers leave one out of COLUMNS if it has only quadratic terms.
  int32_t lateColumn(std::string_view name) {
    const auto [column, isNew] = problem_.addColumn(HashedName(name));
    if (isNew) {
      columns_.push({.firstEntry = 0});
      lateColumns_.push({.line = diagnostics_.line});
    }
    return column;
  }

  bool isObjective(std::string_view name) const { return findRow(HashedName(name)) == kObjective; }

  /// From now on a coefficient of zero is passed over, and so is never a duplicate.
  void skipZeros() { skipsZeros_ = true; }

  /// Picks the objective, in place of the first N row.
  void nameObjective(std::string_view name) {
    objectiveName_ = name;
    objectiveNamedAt_ = diagnostics_.line;
  }

  void addRow(RowType type, const HashedName& name) {
    if (findRow(name) != NameTable::kMissing)
      diagnostics_.fail("row " + quote(name.text) + " is declared twice");
    if (type == RowType::N) return addFreeRow(name.text);
    problem_.addRow(name, type == RowType::L ? -kUnlimited : 0, type == RowType::G ? kUnlimited : 0);
    rows_.push({.lastColumn = NameTable::kMissing, .type = type});
  }

  /// Makes this the column that `addCoefficient` adds to.
  void selectColumn(const HashedName& name, bool integer) {
    if (column_ == NameTable::kMissing || !isSame(name.text, problem_.columnNames[column_])) {
      const auto [column, isNew] = problem_.addColumn(name);
      column_ = column;
      if (isNew) {
        columns_.push({.firstEntry = static_cast<uint32_t>(problem_.entries().size())});
        problem_.integer[column] = integer;
      } else {
        resumeColumn();
      }
      if (isInSet_) logic_.addMember(column);
    }
    if (problem_.integer[column_] != integer) {
      diagnostics_.fail("column " + quote(name.text) +
                        " appears both inside and outside the integer markers");
    }
  }

  /// The columns that are selected from here to `closeSet` are the set's members.
  void openSet(int order, std::string_view name) {
    logic_.openSet(order, name);
    column_ = NameTable::kMissing;
    isInSet_ = true;
  }

  void closeSet() { isInSet_ = false; }

  void requireColumn() const {
    if (column_ == NameTable::kMissing) diagnostics_.fail("the first record of COLUMNS names no column");
  }

  void addCoefficient(int32_t row, double value) {
    if (row == kDropped || (skipsZeros_ && value == 0)) return;
    if (std::isinf(value)) refuseCoefficient("an infinite", row);
    if (!claimPlace(row)) refuseCoefficient("a duplicate", row);
    if (row == kObjective) {
      problem_.objective[column_] = value;
    } else {
      problem_.addEntry({row, column_, value});
    }
  }

  void addQuadratic(int32_t first, int32_t second, double value) {
    for (const size_t column : {first, second}) {
      if (column >= firstLateColumn()) lateColumns_[column - firstLateColumn()].isQuadratic = true;
    }
    quadratic_.add(first, second, value);
  }

  void setRightHandSide(int32_t row, double value) {
    if (row == kDropped) return;
    const std::string_view rowName = nameOfRow(row);
    once(row == kObjective ? hasOffset_ : rows_[row].hasRightHandSide, "right-hand side", rowName);
    if (row == kObjective) {
      if (std::isinf(value)) diagnostics_.fail("the objective's constant is infinite");
      problem_.offset = 0 - value;  // Unlike -value, never a negative zero.
      return;
    }
    // Until now the limits lay around zero, so RANGES may come before RHS or after it.
    double &lower = problem_.rowLower[row], &upper = problem_.rowUpper[row];
    lower = shifted(lower, asLimit(value));
    upper = shifted(upper, asLimit(value));
    checkLimits(lower, upper, "row ", rowName);
  }

  void setRange(std::string_view rowName, double value) {
    const int32_t row = declaredRow(rowName);
    if (row == kObjective || row == kDropped) {
      return diagnostics_.warn("ranges on N rows",
                               "the range on the N row " + quote(rowName) + " is ignored");
    }
    once(rows_[row].hasRange, "range", rowName);
    const double width = asLimit(std::abs(value));
    double &lower = problem_.rowLower[row], &upper = problem_.rowUpper[row];
    if (rows_[row].type == RowType::L || (rows_[row].type == RowType::E && value < 0)) {
      lower = shifted(-width, upper);
    } else {
      upper = shifted(width, lower);
    }
    checkLimits(lower, upper, "row ", rowName);
  }

  void setBound(BoundType type, int32_t column, double value) {
    const std::string_view columnName = problem_.columnNames[column];
    const auto set = [&](std::optional<double> limit, double& bound, bool& given, const char* side) {
      if (!limit) return;
      if (std::exchange(given, true) && bound != *limit) {
        diagnostics_.warn("replaced bounds", "this replaces an earlier " + (side + quote(columnName)));
      }
      bound = *limit;
    };
    const auto [lower, upper] = sidesOf(type, asLimit(value));
    Column& state = columns_[column];
    set(lower, problem_.lower[column], state.hasLower, "lower bound of column ");
    set(upper, problem_.upper[column], state.hasUpper, "upper bound of column ");
    checkLimits(problem_.lower[column], problem_.upper[column], "column ", columnName);
    if (type == BoundType::BV || type == BoundType::LI || type == BoundType::UI) problem_.integer[column] = 1;
    if (type == BoundType::SC || type == BoundType::SI) makeSemiContinuous(column, type == BoundType::SI);
    if (!state.hasLower && problem_.upper[column] < 0) negativeUppers_.push({column, diagnostics_.line});
  }

  void finishRows() const {
    if (hasObjective_ || objectiveName_.empty()) return;
    throw InputError(objectiveNamedAt_, "OBJNAME names " + quote(objectiveName_) + ", which is not an N row");
  }

  /// Applies the rules that depend on which bounds were never given, and frees the bookkeeping.
  void finish(QuadraticBuilder::Listing listing) {
    checkLateColumns();
    quadratic_.finish(listing);
    for (const auto [column, line] : negativeUppers_) {
      if (problem_.upper[column] >= 0 || std::exchange(columns_[column].hasLower, true)) continue;
      problem_.lower[column] = -kUnlimited;
      diagnostics_.warn("negative upper bounds",
                        {line, "column " + quote(problem_.columnNames[column]) +
                                   " has a negative upper bound and no lower bound, so its lower bound is "
                                   "-infinity, not 0; readers disagree on this, so add an MI or LO bound"});
    }
    for (size_t j = 0; j < columns_.size(); ++j) {
      if (problem_.integer[j] && !columns_[j].hasLower && !columns_[j].hasUpper) problem_.upper[j] = 1;
    }
    logic_.finish();
    rows_ = {};
    columns_ = {};
    lateColumns_ = {};
    resumedPlaces_ = {};
    negativeUppers_ = {};
  }

 private:
  /// Special row numbers: the objective, and any other N row.
  static constexpr int32_t kObjective = -2, kDropped = -3;

  struct Row {
    int32_t lastColumn;
    RowType type;
    bool hasRightHandSide = false, hasRange = false;
  };
  struct Column {
    uint32_t firstEntry;
    bool hasCost = false, hasLower = false, hasUpper = false, resumed = false;
  };

  struct LateColumn {
    int64_t line;
    bool isQuadratic = false;
  };

  static std::string describeAbsence(std::string_view column) {
    return "column " + quote(column) + " does not appear in COLUMNS";
  }

  size_t firstLateColumn() const { return columns_.size() - lateColumns_.size(); }

  /// One that has nothing but bounds is more likely a misspelling.
  void checkLateColumns() {
    size_t column = firstLateColumn();
    for (const auto [line, isQuadratic] : lateColumns_) {
      const std::string absence = describeAbsence(problem_.columnNames[static_cast<int32_t>(column++)]);
      if (!isQuadratic) throw InputError(line, absence);
      diagnostics_.warn("columns outside COLUMNS",
                        {line, absence + ", so it is added with only quadratic terms"});
    }
  }

  std::string_view nameOfRow(int32_t row) const {
    return row == kObjective ? objectiveName_ : problem_.rowNames[row];
  }

  [[noreturn]] void refuseCoefficient(const char* what, int32_t row) const {
    diagnostics_.fail("column " + quote(problem_.columnNames[column_]) + " has " + what +
                      " coefficient in row " + quote(nameOfRow(row)));
  }

  void makeSemiContinuous(int32_t column, bool isInteger) {
    logic_.addSemiContinuous(column);
    if (isInteger) problem_.integer[column] = 1;
    if (problem_.upper[column] != 0) return;
    diagnostics_.warn(
        "semi-continuous bounds of 0",
        "column " + quote(problem_.columnNames[column]) +
            " has an upper bound of 0; lp_solve takes that for none, so write 1e30 if none is meant");
  }

  void addFreeRow(std::string_view name) {
    if (objectiveName_.empty()) objectiveName_ = name;
    if (name == objectiveName_) {
      hasObjective_ = true;
      return;
    }
    problem_.checkRoom(droppedRows_.size(), "N rows");
    droppedRows_.insert(name);
    diagnostics_.warn("dropped N rows",
                      "the N row " + quote(name) + " is dropped; the objective is " + quote(objectiveName_));
  }

  /// `Row::lastColumn` shows a duplicate only within one piece of a column, so from its second piece on a
  /// column pays for a table.
  void resumeColumn() {
    if (std::exchange(columns_[column_].resumed, true)) return;
    const auto& entries = problem_.entries();
    for (size_t k = columns_[column_].firstEntry; k < entries.size() && entries[k].column == column_; ++k) {
      claimPlace(entries[k].row);
    }
  }

  /// Whether the current column had no coefficient in this row yet.
  bool claimPlace(int32_t row) {
    if (row == kObjective) return !std::exchange(columns_[column_].hasCost, true);
    if (!columns_[column_].resumed) return std::exchange(rows_[row].lastColumn, column_) != column_;
    const int32_t place[] = {row, column_};
    return resumedPlaces_.insert(std::string_view(reinterpret_cast<const char*>(place), sizeof place)).second;
  }

  void once(bool& given, const char* what, std::string_view rowName) const {
    if (std::exchange(given, true)) diagnostics_.fail("row " + quote(rowName) + " has a duplicate " + what);
  }

  void checkLimits(double lower, double upper, const char* noun, std::string_view name) const {
    if (lower != kUnlimited && upper != -kUnlimited) return;
    diagnostics_.fail(noun + quote(name) + " would have to be " +
                      (lower == kUnlimited ? "at least +infinity" : "at most -infinity") +
                      " (a size of 1e20 or more means infinite)");
  }

  ProblemBuilder& problem_;
  LogicBuilder& logic_;
  Diagnostics& diagnostics_;
  QuadraticBuilder quadratic_;
  std::string objectiveName_;
  int64_t objectiveNamedAt_ = 0;
  bool hasObjective_ = false, hasOffset_ = false, isInSet_ = false, skipsZeros_ = false;
  NameTable droppedRows_;
  PageArray<Row> rows_;
  PageArray<Column> columns_;
  /// The last of the columns.
  PageArray<LateColumn> lateColumns_;
  int32_t column_ = NameTable::kMissing;
  /// The (row, column) pairs, as bytes, of the columns that come in more than one piece.
  NameTable resumedPlaces_;
  PageArray<Mention> negativeUppers_;
};

}  // namespace incumbent::mps
