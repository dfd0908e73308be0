#pragma once

#include <string>
#include <string_view>

#include "io/mps/fields.h"
#include "io/mps/form.h"
#include "io/mps/logic_records.h"
#include "io/mps/model.h"
#include "io/mps/scanner.h"
#include "io/number.h"
#include "io/text.h"

namespace incumbent::mps {

/// The grammar of the data lines in ROWS, COLUMNS, RHS, RANGES, BOUNDS and the quadratic sections.
class Records {
 public:
  Records(Model& model, LogicBuilder& logic, Diagnostics& diagnostics)
      : model_(model),
        diagnostics_(diagnostics),
        form_(model, diagnostics),
        logicRecords_(model, logic, diagnostics) {}

  /// Reads a line that was split at blanks.
  void read(Fields& fields, Section section) {
    // Writers put markers in all sorts of columns, so they say nothing about the form.
    if (section == Section::Columns && readMarker(fields)) return;
    form_.resolve(fields, section);
    if (holdsLogic(section)) return logicRecords_.read(fields, section);
    try {
      if (section == Section::Columns) return readColumn(fields);
      if (section == Section::Rows) return readRow(fields);
      if (section == Section::Bounds) return readBound(fields);
      if (isQuadratic(section)) return readQuadratic(fields);
      readRowValues(fields, section);
    } catch (const InputError& error) {
      diagnostics_.fail(error.what() + form_.hint(fields, section));
    }
  }

  /// Does with a plain line of the slice what `read` would.
  void commit(const Scanned& record, const Slice& slice, Section section) {
    const HashedName name = record.name();
    try {
      if (section == Section::Columns) {
        if (!name.text.empty()) model_.selectColumn(name, integersFrom_ != 0);
        return model_.addCoefficient(record.index, record.value);
      }
      if (section == Section::Rows) return model_.addRow(record.rowType, name);
      if (isQuadratic(section)) {
        if (!name.text.empty()) firstFactor_ = model_.findColumn(name.text);
        return model_.addQuadratic(firstFactor_, record.index, record.value);
      }
      if (!isInFirstSet(name.text, section)) return;
      if (section == Section::Rhs) return model_.setRightHandSide(record.index, record.value);
      model_.setBound(record.boundType, record.index, record.value);
    } catch (const InputError& error) {
      const std::string_view line = slice.lineOf(record);
      Fields fields;
      splitAtBlanks(line.substr(0, line.find_first_of("\r\n")), fields);
      diagnostics_.fail(error.what() + form_.hint(fields, section));
    }
  }

  void finishSection() {
    if (setFrom_ != 0) throw InputError(setFrom_, "this SOSORG marker has no SOSEND");
    logicRecords_.finishSection();
    if (integersFrom_ != 0) {
      diagnostics_.warn(
          "open markers",
          {integersFrom_, "this INTORG marker has no INTEND, so every column after it is an integer"});
    }
    integersFrom_ = 0;
    firstSet_.clear();
    currentSet_.clear();
  }

  bool isFreeForm() const { return form_.isFree(); }

 private:
  void readRow(const Fields& fields) {
    const std::optional<RowType> type = rowTypeOf(fields[0]);
    if (type == RowType::N && fields.count == 6 && parseNumber(fields[2])) {
      diagnostics_.fail("multiple objectives (an N row with a priority and a weight) are not supported");
    }
    if (fields.count != 2) refuseShape(fields, "a row type and a name");
    if (!type) diagnostics_.fail("unknown row type " + quote(fields[0]) + "; expected N, L, G or E");
    model_.addRow(*type, HashedName(fields[1]));
  }

  bool readMarker(const Fields& fields) {
    int at = 0;
    while (at < fields.count && !isKeyword(fields[at], "'MARKER'")) ++at;
    if (at == fields.count) return false;
    const std::string_view marker = at + 1 < fields.count ? fields[at + 1] : "";
    if (isKeyword(marker, "'SOSORG'") || isKeyword(marker, "'SOSEND'")) {
      readSetMarker(fields, at);
      return true;
    }
    const bool opens = isKeyword(marker, "'INTORG'");
    if ((!opens && !isKeyword(marker, "'INTEND'")) || (at + 2 < fields.count && fields[at + 2][0] != '$')) {
      refuseShape(fields, "a marker that ends in 'INTORG' or 'INTEND', or 'SOSORG' or 'SOSEND'");
    }
    if (!opens && integersFrom_ == 0) diagnostics_.fail("this INTEND marker has no INTORG before it");
    if (opens && integersFrom_ != 0) {
      diagnostics_.fail("the INTORG marker of line " + std::to_string(integersFrom_) + " has no INTEND yet");
    }
    integersFrom_ = opens ? diagnostics_.line : 0;
    return true;
  }

  /// `[type] [name] 'MARKER' 'SOSORG'`, where the field `at` is `'MARKER'`.
  void readSetMarker(const Fields& fields, int at) {
    const int order = at > 0 ? setOrderOf(fields[0]) : 0;
    if (at > 1 + (order != 0) || (at + 2 < fields.count && fields[at + 2][0] != '$')) {
      refuseShape(fields, "S1 or S2, a name, 'MARKER' and 'SOSORG' or 'SOSEND'");
    }
    if (isKeyword(fields[at + 1], "'SOSEND'")) {
      if (std::exchange(setFrom_, 0) == 0) diagnostics_.fail("this SOSEND marker has no SOSORG before it");
      return model_.closeSet();
    }
    if (setFrom_ != 0) {
      diagnostics_.fail("the SOSORG marker of line " + std::to_string(setFrom_) + " has no SOSEND yet");
    }
    // A lone word from the second field on is a name, even if it is S2.
    const bool hasType = order != 0 && (at == 2 || fields.position(0) < kFixedFields[1].start);
    model_.openSet(hasType ? order : 1, at > int{hasType} ? fields[at - 1] : "");
    setFrom_ = diagnostics_.line;
  }

  void readColumn(const Fields& fields) {
    const int count = fields.count;
    const bool named = count % 2 == 1;
    // In fixed form, a blank name continues the column above.
    if (count < 2 || count > 5 || (!named && (form_.isFree() || fields.position(0) < kThirdField))) {
      refuseShape(fields, "a column name, then one or two pairs of a row name and a value");
    }
    if (count == 3 && isKeyword(fields[1], "MARKER") && !parseNumber(fields[2])) {
      refuseShape(fields, "a marker in single quotes, such as 'MARKER' 'INTORG'");
    }
    if (named) model_.selectColumn(HashedName(fields[0]), integersFrom_ != 0);
    for (int i = named; i < count; i += 2) {
      const double value = number(fields[i + 1]);
      model_.requireColumn();
      model_.addCoefficient(model_.declaredRow(fields[i]), value);
    }
  }

  void readRowValues(const Fields& fields, Section section) {
    if (fields.count < 2 || fields.count > 5) {
      refuseShape(fields, "a set name, then one or two pairs of a row name and a value");
    }
    const bool named = fields.count % 2 == 1;
    const bool used = isInFirstSet(named ? fields[0] : "", section);
    for (int i = named; i < fields.count; i += 2) {
      const double value = number(fields[i + 1]);
      if (!used) {
        model_.declaredRow(fields[i]);
      } else if (section == Section::Rhs) {
        model_.setRightHandSide(model_.declaredRow(fields[i]), value);
      } else {
        model_.setRange(fields[i], value);
      }
    }
  }

  void readQuadratic(const Fields& fields) {
    if (fields.count != 3 && fields.count != 5) refuseShape(fields, "two column names and a value");
    const int32_t first = model_.lateColumn(fields[0]);
    for (int i = 1; i < fields.count; i += 2) {
      const double value = number(fields[i + 1]);
      model_.addQuadratic(first, model_.lateColumn(fields[i]), value);
    }
  }

  void readBound(const Fields& fields) {
    const std::optional<BoundType> type = boundTypeOf(fields[0]);
    if (!type) {
      diagnostics_.fail("unknown bound type " + quote(fields[0]) +
                        "; expected UP, LO, FX, FR, MI, PL, BV, LI, UI, SC or SI");
    }
    if (fields.count > 4 || fields.count < (takesValue(*type) ? 3 : 2) ||
        (fields.count == 3 && takesValue(*type) && !parseNumber(fields[2]) && model_.hasColumn(fields[2]))) {
      refuseShape(fields, "a bound type, a set name, a column name and, for UP, LO, FX, LI and UI, a value");
    }
    const bool named = namesBoundSet(fields, *type);
    const int column = named ? 2 : 1;
    const double value = column + 1 < fields.count ? number(fields[column + 1]) : kUnlimited;
    const int32_t bounded = model_.lateColumn(fields[column]);
    if (isInFirstSet(named ? fields[1] : "", Section::Bounds)) model_.setBound(*type, bounded, value);
  }

  /// The set name may be blank, and a type that needs no value may have one, so "BV a b" has two readings.
  bool namesBoundSet(const Fields& fields, BoundType type) const {
    if (fields.count != 3) return fields.count == 4;
    if (takesValue(type)) return false;
    if (fields[1] == currentSet_ || !parseNumber(fields[2]) || !model_.hasColumn(fields[1])) return true;
    if (!model_.hasColumn(fields[2])) return false;
    if (!form_.isFree()) return fields.position(1) < kThirdField;
    diagnostics_.fail("the bound may be on column " + quote(fields[1]) + " or on column " + quote(fields[2]) +
                      "; give it a set name that is not a column's name");
  }

  /// A blank name continues the set above.
  bool isInFirstSet(std::string_view set, Section section) {
    if (!set.empty() && set != currentSet_) {
      currentSet_ = set;
      if (firstSet_.empty()) firstSet_ = set;
      if (set != firstSet_) {
        diagnostics_.warn("ignored sets", "the " + std::string(nameOf(section)) + " set " + quote(set) +
                                              " is ignored; only the first, " + quote(firstSet_) +
                                              ", is used");
      }
    }
    return currentSet_ == firstSet_;
  }

  double number(std::string_view text) const {
    const std::optional<double> value = parseNumber(text);
    if (!value) diagnostics_.refuseNumber(text);
    return *value;
  }

  [[noreturn]] void refuseShape(const Fields& fields, const char* expected) const {
    mps::refuseShape(fields, expected, diagnostics_);
  }

  Model& model_;
  Diagnostics& diagnostics_;
  Form form_;
  LogicRecords logicRecords_;
  /// The lines of the INTORG and SOSORG markers in force, or 0.
  int64_t integersFrom_ = 0, setFrom_ = 0;
  /// The first column of the last plain quadratic record.
  int32_t firstFactor_ = 0;
  std::string firstSet_, currentSet_;
};

}  // namespace incumbent::mps
