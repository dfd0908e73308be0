#pragma once

#include <cstdint>
#include <string>

#include "io/diagnostics.h"
#include "io/mps/fields.h"
#include "io/mps/model.h"
#include "io/number.h"
#include "io/text.h"

namespace incumbent::mps {

/// Tells fixed form from free form, in one pass. Most lines read alike in both. The first that can be read
/// in only one settles the form of the file, and one that has two different valid readings is refused.
class Form {
 public:
  Form(const Model& model, const Diagnostics& diagnostics) : model_(model), diagnostics_(diagnostics) {}

  /// Turns a data line that was split at blanks into the fields of its record, without a trailing comment.
  void resolve(Fields& fields, Section section) {
    dropComment(fields);
    if (type_ == Type::Free) return;
    const std::optional<Fields> fixed = splitByColumns(fields.line, section);
    if (fixed && fixed->count == fields.count) return;
    // These records have too many shapes to tell the form by.
    if (holdsLogic(section)) {
      if (fixed && type_ == Type::Fixed) fields = *fixed;
      return;
    }

    if (type_ == Type::Unknown) {
      if (!fixed) return settle(Type::Free);
      if (isValid(fields, section)) {
        if (!isValid(*fixed, section)) return settle(Type::Free);
        diagnostics_.fail(
            "the line is valid both in free form and in fixed form with spaces in a name, and the two "
            "differ; "
            "separate its fields with tabs for free form, or take the spaces out of the name");
      }
      settle(Type::Fixed);
    } else if (!fixed) {
      diagnostics_.fail("line " + std::to_string(settledAt_) +
                        " has a space inside a field, so the file is in fixed form, but this line is not a " +
                        std::string(nameOf(section)) +
                        " record with fields in columns 2, 5, 15, 25, 40 and 50: " + quote(fields.line));
    }
    fields = *fixed;
  }

  bool isFree() const { return type_ == Type::Free; }

  /// For the message of an error: why names with spaces were not considered on this line, if it has some.
  std::string hint(const Fields& fields, Section section) const {
    const std::optional<Fields> fixed = splitByColumns(fields.line, section);
    if (!isFree() || !fixed || fixed->count == fields.count) return "";
    return " (names cannot contain spaces here: line " + std::to_string(settledAt_) +
           " is not in fixed form)";
  }

 private:
  enum class Type { Unknown, Free, Fixed };

  /// A dollar sign after the second field starts a comment, unless it starts a name.
  void dropComment(Fields& fields) const {
    for (int i = 2; i < fields.count; ++i) {
      if (fields[i][0] != '$') continue;
      const size_t at = fields.position(i);
      if (type_ == Type::Fixed && at != kThirdField && at < kFifthField) continue;
      if (model_.hasRow(fields[i]) || model_.hasColumn(fields[i])) continue;
      // With just a number after it, this may be a misspelt row, which must not pass as a comment.
      if (fields.count == i + 2 && parseNumber(fields[i + 1])) continue;
      fields.line = fields.line.substr(0, at);
      fields.count = i;
    }
  }

  bool isValid(const Fields& fields, Section section) const {
    const int count = fields.count;
    if (section == Section::Rows) return count == 2;
    if (count < 2 || count > 5) return false;
    if (section == Section::Bounds) {
      const std::optional<BoundType> type = boundTypeOf(fields[0]);
      if (!type || count == 5) return false;
      if (count > 2 && model_.hasColumn(fields[count - 2]) && parseNumber(fields[count - 1])) return true;
      return count < 4 && !takesValue(*type) && model_.hasColumn(fields[count - 1]);
    }
    if (isQuadratic(section)) {
      const auto isPair = [&](int at) { return model_.hasColumn(fields[at]) && parseNumber(fields[at + 1]); };
      return count % 2 == 1 && model_.hasColumn(fields[0]) && isPair(1) && isPair(count - 2);
    }
    if (section == Section::Columns && count % 2 == 0 && fields.position(0) < kThirdField) return false;
    for (int i = count % 2; i < count; i += 2) {
      if (!model_.hasRow(fields[i]) || !parseNumber(fields[i + 1])) return false;
    }
    return true;
  }

  void settle(Type type) {
    type_ = type;
    settledAt_ = diagnostics_.line;
  }

  const Model& model_;
  const Diagnostics& diagnostics_;
  Type type_ = Type::Unknown;
  int64_t settledAt_ = 0;
};

}  // namespace incumbent::mps
