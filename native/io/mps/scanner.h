#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "io/mps/fields.h"
#include "io/mps/model.h"
#include "io/number.h"
#include "io/text.h"

namespace incumbent::mps {

/// One row, coefficient, right-hand side or bound, with its number parsed and its place looked up.
struct Scanned {
  enum class Type : uint8_t { Line, SecondPair, NotPlain };

  const char* line;
  double value = 0;
  /// The row; in BOUNDS the column, and in a quadratic section the second column.
  int32_t index = 0;
  uint32_t nameHash = 0;
  uint16_t nameStart = 0, nameSize = 0;
  Type type = Type::Line;
  RowType rowType{};
  BoundType boundType{};

  /// Of the new row, the (first) column or the set. Empty if it is that of the record above.
  HashedName name() const { return {{line + nameStart, nameSize}, nameHash}; }
};

/// Whole lines, and what they hold. Each thread writes to its own, hence the alignment.
struct alignas(64) Slice {
  std::string_view text;
  std::vector<Scanned> records;

  /// With its line feed.
  std::string_view lineOf(const Scanned& record) const {
    const std::string_view rest = text.substr(record.line - text.data());
    return rest.substr(0, rest.find('\n') + 1);
  }
};

/// Decodes the plain lines of one section: those with every field present and valid, whose reading does not
/// depend on the lines above. It judges nothing; any other line is only marked, and is read in its turn.
/// It looks up only names of sections that have ended, so many threads may scan while one fills the model.
class alignas(64) Scanner {
 public:
  static bool knows(Section section) {
    using enum Section;
    return section == Rows || section == Columns || section == Rhs || looksUpColumns(section);
  }

  /// No column may be added while such a section is being scanned.
  static bool looksUpColumns(Section section) { return section == Section::Bounds || isQuadratic(section); }

  Scanner(const Model& model, Section section, bool isFreeForm)
      : model_(model), section_(section), isFreeForm_(isFreeForm) {}

  /// Replaces the slice's records. Its text ends in a line feed.
  void scan(Slice& slice) const {
    std::vector<Scanned>& records = slice.records;
    records.clear();
    const int nameField = section_ == Section::Rows || section_ == Section::Bounds ? 1 : 0;
    Fields fields;
    std::string_view nameAbove;
    for (std::string_view rest = slice.text; !rest.empty();) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(line.size() + 1);
      if (line.ends_with('\r')) line.remove_suffix(1);

      const size_t first = records.size();
      records.emplace_back().line = line.data();
      const bool scanned =
          isPlain(line, fields) && (section_ == Section::Rows     ? scanRow(fields, records)
                                    : section_ == Section::Bounds ? scanBound(fields, records)
                                                                  : scanPairs(fields, records));
      Scanned& record = records[first];
      if (!scanned) {
        record.type = Scanned::Type::NotPlain;
        records.resize(first + 1);
        nameAbove = {};
      } else if (section_ == Section::Rows || !isSame(fields[nameField], nameAbove)) {
        nameAbove = fields[nameField];
        record.nameHash = HashedName(nameAbove).hash;
        record.nameStart = static_cast<uint16_t>(fields.position(nameField));
        record.nameSize = static_cast<uint16_t>(nameAbove.size());
      }
    }
  }

 private:
  bool isPlain(std::string_view line, Fields& fields) const {
    if (line.empty() || !isBlank(line[0]) || line.size() > std::numeric_limits<uint16_t>::max()) return false;
    if (splitAtBlanks(line, fields)) return false;
    for (int i = 0; i < fields.count; ++i) {
      // What comments and markers start with.
      if (fields[i][0] == '*' || fields[i][0] == '$' || fields[i][0] == '\'') return false;
    }
    if (isFreeForm_) return true;
    const std::optional<Fields> fixed = splitByColumns(line, section_);
    return fixed && fixed->count == fields.count;
  }

  bool scanRow(const Fields& fields, std::vector<Scanned>& records) const {
    const std::optional<RowType> type = fields.count == 2 ? rowTypeOf(fields[0]) : std::nullopt;
    if (type) records.back().rowType = *type;
    return type.has_value();
  }

  bool scanPairs(const Fields& fields, std::vector<Scanned>& records) const {
    if (fields.count != 3 && fields.count != 5) return false;
    const bool ofColumns = isQuadratic(section_);
    if (ofColumns && !model_.hasColumn(fields[0])) return false;
    for (int i = 1; i < fields.count; i += 2) {
      const int32_t index = ofColumns ? model_.findColumn(fields[i]) : model_.findRow(HashedName(fields[i]));
      const std::optional<double> value = parseNumber(fields[i + 1]);
      if (index == NameTable::kMissing || !value) return false;
      if (i > 1) records.push_back({.line = fields.line.data(), .type = Scanned::Type::SecondPair});
      records.back().index = index;
      records.back().value = *value;
    }
    return true;
  }

  bool scanBound(const Fields& fields, std::vector<Scanned>& records) const {
    if (fields.count != 3 && fields.count != 4) return false;
    const std::optional<BoundType> type = boundTypeOf(fields[0]);
    const std::optional<double> value = parseNumber(fields[fields.count - 1]);
    // Three fields that end in a number may lack the set's name.
    if (!type || (fields.count == 4 ? !value : value || takesValue(*type))) return false;
    Scanned& record = records.back();
    record.boundType = *type;
    record.value = value.value_or(kUnlimited);
    record.index = model_.findColumn(fields[2]);
    return record.index != NameTable::kMissing;
  }

  const Model& model_;
  Section section_;
  bool isFreeForm_;
};

}  // namespace incumbent::mps
