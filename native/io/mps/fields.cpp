#include "io/mps/fields.h"

#include <string>

#include "io/text.h"

namespace incumbent::mps {
namespace {

struct Extent {
  size_t start, end;
};

/// The last field is left open, since writers let long numbers run past it.
constexpr Extent kFixedFields[] = {{1, 3},   {4, 12},           {kThirdField, 22},
                                   {24, 36}, {kFifthField, 47}, {49, std::string_view::npos}};

/// `filled` has a bit for each field that is not blank, the first field leftmost.
bool isRecordShape(unsigned filled, Section section) {
  constexpr unsigned kName = 0b010000, kFirstValue = 0b000100;
  if (section == Section::Rows) return filled == 0b110000;
  if (section == Section::Bounds) return (filled | kName | kFirstValue) == 0b111100;
  return (filled | kName) == 0b011100 || (filled | kName) == 0b011111;
}

}  // namespace

void splitAtBlanks(std::string_view line, Fields& fields, const Diagnostics& diagnostics) {
  int count = 0;
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); at != end && count < Fields::kMost;) {
    if (isBlank(*at)) {
      ++at;
      continue;
    }
    if (isControl(*at)) {
      diagnostics.fail("the line has a control character (code " + std::to_string(*at) +
                       "): the file is binary or damaged");
    }
    const char* const start = at;
    while (at != end && static_cast<unsigned char>(*at) > ' ') ++at;
    fields.items[count++] = {start, at};
  }
  fields.line = line;
  fields.count = count;
}

std::optional<Fields> splitByColumns(std::string_view line, Section section) {
  while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
  if (line.find('\t') != line.npos) return std::nullopt;
  const auto part = [&](size_t start, size_t end) {
    return trimmed(line.substr(std::min(start, line.size()), end - start));
  };
  Fields fields;
  fields.line = line;
  unsigned filled = 0;
  size_t gapStart = 0;
  for (const auto [start, end] : kFixedFields) {
    if (!part(gapStart, start).empty()) return std::nullopt;
    const std::string_view field = part(start, end);
    filled = filled << 1 | !field.empty();
    if (!field.empty()) fields.items[fields.count++] = field;
    gapStart = end;
  }
  if (!isRecordShape(filled, section)) return std::nullopt;
  return fields;
}

}  // namespace incumbent::mps
