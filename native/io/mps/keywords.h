// The words of the MPS format, each in any letter case.
#pragma once

#include <optional>
#include <string_view>

namespace incumbent::mps {

enum class Section { None, Name, ObjSense, ObjName, Rows, Columns, Rhs, Ranges, Bounds, End };
enum class RowType : char { N, L, G, E };
enum class BoundType : char { UP, LO, FX, LI, UI, FR, MI, PL, BV };

std::optional<Section> sectionOf(std::string_view word);
std::string_view nameOf(Section section);
/// What a section holds, if it is a known one that no linear problem can express.
std::optional<std::string_view> unsupportedSection(std::string_view word);

std::optional<RowType> rowTypeOf(std::string_view word);
std::optional<BoundType> boundTypeOf(std::string_view word);
std::optional<std::string_view> unsupportedBoundType(std::string_view word);
inline bool takesValue(BoundType type) { return type < BoundType::FR; }

/// Whether a word of OBJSENSE means to maximize. Empty if it is no sense at all.
std::optional<bool> meansMaximize(std::string_view word);

}  // namespace incumbent::mps
