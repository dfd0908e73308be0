#include "io/mps/keywords.h"

#include <utility>

#include "io/text.h"

namespace incumbent::mps {
namespace {

template <class Meaning>
using Keyword = std::pair<std::string_view, Meaning>;

constexpr Keyword<Section> kSections[] = {
    {"NAME", Section::Name},       {"OBJSENSE", Section::ObjSense}, {"OBJSENS", Section::ObjSense},
    {"OBJNAME", Section::ObjName}, {"ROWS", Section::Rows},         {"COLUMNS", Section::Columns},
    {"RHS", Section::Rhs},         {"RANGES", Section::Ranges},     {"BOUNDS", Section::Bounds},
    {"ENDATA", Section::End},
};

constexpr Keyword<std::string_view> kUnsupportedSections[] = {
    {"QUADOBJ", "quadratic objective terms"},
    {"QMATRIX", "quadratic objective terms"},
    {"QUADS", "quadratic objective terms"},
    {"HESSIAN", "quadratic objective terms"},
    {"QSECTION", "quadratic terms"},
    {"QCMATRIX", "quadratic constraints"},
    {"CSECTION", "conic constraints"},
    {"SOS", "special ordered sets"},
    {"SETS", "special ordered sets"},
    {"INDICATORS", "indicator constraints"},
    {"LAZYCONS", "lazy constraints"},
    {"USERCUTS", "user cuts"},
    {"DELAYEDROWS", "lazy constraints"},
    {"MODELCUTS", "user cuts"},
    {"GENCONS", "general constraints"},
    {"NLCONS", "nonlinear constraints"},
    {"PWLOBJ", "piecewise-linear objective terms"},
    {"PWLNAM", "piecewise-linear constraints"},
    {"PWLCON", "piecewise-linear constraints"},
    {"SCENARIOS", "multiple scenarios"},
};

constexpr Keyword<RowType> kRowTypes[] = {
    {"N", RowType::N}, {"L", RowType::L}, {"G", RowType::G}, {"E", RowType::E}};

constexpr Keyword<BoundType> kBoundTypes[] = {
    {"UP", BoundType::UP}, {"LO", BoundType::LO}, {"FX", BoundType::FX},
    {"LI", BoundType::LI}, {"UI", BoundType::UI}, {"FR", BoundType::FR},
    {"MI", BoundType::MI}, {"PL", BoundType::PL}, {"BV", BoundType::BV},
};

constexpr Keyword<std::string_view> kUnsupportedBoundTypes[] = {
    {"SC", "semi-continuous variables"},
    {"SI", "semi-integer variables"},
};

constexpr Keyword<bool> kSenses[] = {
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

}  // namespace

std::optional<Section> sectionOf(std::string_view word) { return lookUp(kSections, word); }

std::string_view nameOf(Section section) {
  const auto* found = std::ranges::find(kSections, section, &Keyword<Section>::second);
  return found == std::end(kSections) ? "" : found->first;
}

std::optional<std::string_view> unsupportedSection(std::string_view word) {
  return lookUp(kUnsupportedSections, word);
}

std::optional<RowType> rowTypeOf(std::string_view word) { return lookUp(kRowTypes, word); }

std::optional<BoundType> boundTypeOf(std::string_view word) { return lookUp(kBoundTypes, word); }

std::optional<std::string_view> unsupportedBoundType(std::string_view word) {
  return lookUp(kUnsupportedBoundTypes, word);
}

std::optional<bool> meansMaximize(std::string_view word) { return lookUp(kSenses, word); }

}  // namespace incumbent::mps
