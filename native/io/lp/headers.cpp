#include "io/lp/headers.h"

#include "io/text.h"

namespace incumbent::lp_format {
namespace {

using enum Section;

struct Spelling {
  std::string_view first, second;
  Section section;
  std::string_view feature{};
};

/// Two words come before the first of them alone. datasets/lp-writer.ts keeps names clear of these.
constexpr Spelling kSpellings[] = {
    {"MINIMIZE", "MULTI-OBJECTIVES", Unsupported, "multiple objectives"},
    {"MAXIMIZE", "MULTI-OBJECTIVES", Unsupported, "multiple objectives"},
    {"LAZY", "CONSTRAINTS", Unsupported, "lazy constraints"},
    {"USER", "CUTS", Unsupported, "user cuts"},
    {"GENERAL", "CONSTRAINTS", Unsupported, "general constraints"},
    {"GENERAL", "CONSTRAINT", Unsupported, "general constraints"},
    {"GENCONS", "", Unsupported, "general constraints"},
    {"SEMI-CONTINUOUS", "", Unsupported, "semi-continuous variables"},
    {"SEMIS", "", Unsupported, "semi-continuous variables"},
    {"SEMI", "", Unsupported, "semi-continuous variables"},
    {"SOS", "", Unsupported, "special ordered sets"},
    {"PWLOBJ", "", Unsupported, "piecewise-linear objective terms"},
    {"PWL", "", Unsupported, "piecewise-linear constraints"},
    {"SCENARIO", "", Unsupported, "multiple scenarios"},
    {"MINIMIZE", "", Minimize},
    {"MINIMISE", "", Minimize},
    {"MINIMUM", "", Minimize},
    {"MIN", "", Minimize},
    {"MAXIMIZE", "", Maximize},
    {"MAXIMISE", "", Maximize},
    {"MAXIMUM", "", Maximize},
    {"MAX", "", Maximize},
    {"SUBJECT", "TO", Rows},
    {"SUCH", "THAT", Rows},
    {"ST", "", Rows},
    {"S.T.", "", Rows},
    {"ST.", "", Rows},
    {"BOUNDS", "", Bounds},
    {"BOUND", "", Bounds},
    {"GENERALS", "", General},
    {"GENERAL", "", General},
    {"GEN", "", General},
    {"INTEGERS", "", General},
    {"INTEGER", "", General},
    {"BINARIES", "", Binary},
    {"BINARY", "", Binary},
    {"BIN", "", Binary},
    {"END", "", End},
};

std::string_view firstWord(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return isBlank(c) || c == ':'; })};
}

}  // namespace

std::optional<Header> headerOf(std::string_view line) {
  const std::string_view first = firstWord(line), second = firstWord(trimmed(line.substr(first.size())));
  for (const Spelling& spelling : kSpellings) {
    if (!isKeyword(first, spelling.first)) continue;
    if (!spelling.second.empty() && !isKeyword(second, spelling.second)) continue;
    const size_t length =
        spelling.second.empty() ? first.size() : second.data() + second.size() - line.data();
    return Header{spelling.section, line.substr(0, length), trimmed(line.substr(length)), spelling.feature};
  }
  return std::nullopt;
}

}  // namespace incumbent::lp_format
