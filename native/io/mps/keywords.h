// The words of the MPS format, each in any letter case.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "io/text.h"

namespace incumbent::mps {

enum class Section {
  None,
  Name,
  ObjSense,
  ObjName,
  Rows,
  Columns,
  Rhs,
  Ranges,
  OneTriangle,
  BothTriangles,
  Bounds,
  Sets,
  Indicators,
  Functions,
  End
};
enum class RowType : char { N, L, G, E };
enum class BoundType : char { UP, LO, FX, LI, UI, FR, MI, PL, BV, SC, SI };

template <class Meaning>
using Keyword = std::pair<std::string_view, Meaning>;

inline constexpr Keyword<Section> kSections[] = {
    {"NAME", Section::Name},
    {"OBJSENSE", Section::ObjSense},
    {"OBJSENS", Section::ObjSense},
    {"OBJNAME", Section::ObjName},
    {"ROWS", Section::Rows},
    {"COLUMNS", Section::Columns},
    {"RHS", Section::Rhs},
    {"RANGES", Section::Ranges},
    {"BOUNDS", Section::Bounds},
    {"SOS", Section::Sets},
    {"SETS", Section::Sets},
    {"INDICATORS", Section::Indicators},
    {"GENCONS", Section::Functions},
    {"ENDATA", Section::End},
    {"QUADOBJ", Section::OneTriangle},
    {"QSECTION", Section::OneTriangle},
    {"QUADS", Section::OneTriangle},
    {"HESSIAN", Section::OneTriangle},
    {"QUADRATIC", Section::OneTriangle},
    {"QMATRIX", Section::BothTriangles},
};

inline constexpr Keyword<std::string_view> kUnsupportedSections[] = {
    {"QCMATRIX", "quadratic constraints"},      {"CSECTION", "conic constraints"},
    {"LAZYCONS", "lazy constraints"},           {"USERCUTS", "user cuts"},
    {"DELAYEDROWS", "lazy constraints"},        {"MODELCUTS", "user cuts"},
    {"NLCONS", "nonlinear constraints"},        {"PWLOBJ", "piecewise-linear objective terms"},
    {"PWLNAM", "piecewise-linear constraints"}, {"PWLCON", "piecewise-linear constraints"},
    {"SCENARIOS", "multiple scenarios"},
};

inline constexpr Keyword<RowType> kRowTypes[] = {
    {"N", RowType::N}, {"L", RowType::L}, {"G", RowType::G}, {"E", RowType::E}};

inline constexpr Keyword<BoundType> kBoundTypes[] = {
    {"UP", BoundType::UP}, {"LO", BoundType::LO}, {"FX", BoundType::FX}, {"LI", BoundType::LI},
    {"UI", BoundType::UI}, {"FR", BoundType::FR}, {"MI", BoundType::MI}, {"PL", BoundType::PL},
    {"BV", BoundType::BV}, {"SC", BoundType::SC}, {"SI", BoundType::SI},
};

inline constexpr Keyword<bool> kSenses[] = {
    {"MAX", true},  {"MAXIMIZE", true},  {"MAXIMISE", true},
    {"MIN", false}, {"MINIMIZE", false}, {"MINIMISE", false},
};

template <class Meaning, size_t Count>
std::optional<Meaning> lookUp(const Keyword<Meaning> (&table)[Count], std::string_view word) {
  for (const auto& [keyword, meaning] : table) {
    if (isKeyword(word, keyword)) return meaning;
  }
  return std::nullopt;
}

inline std::optional<Section> sectionOf(std::string_view word) { return lookUp(kSections, word); }

inline bool holdsLogic(Section section) { return section > Section::Bounds && section < Section::End; }

inline bool isQuadratic(Section section) {
  return section == Section::OneTriangle || section == Section::BothTriangles;
}

inline std::string_view nameOf(Section section) {
  const auto* found = std::ranges::find(kSections, section, &Keyword<Section>::second);
  return found == std::end(kSections) ? "" : found->first;
}

/// What a section holds, if it is a known one that no linear problem can express.
inline std::optional<std::string_view> unsupportedSection(std::string_view word) {
  return lookUp(kUnsupportedSections, word);
}

inline std::optional<RowType> rowTypeOf(std::string_view word) { return lookUp(kRowTypes, word); }
inline std::optional<BoundType> boundTypeOf(std::string_view word) { return lookUp(kBoundTypes, word); }

inline bool takesValue(BoundType type) { return type < BoundType::FR; }

/// Whether a word of OBJSENSE means to maximize. Empty if it is no sense at all.
inline std::optional<bool> meansMaximize(std::string_view word) { return lookUp(kSenses, word); }

}  // namespace incumbent::mps
