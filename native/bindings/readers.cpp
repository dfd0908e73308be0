#include <string>
#include <vector>

#include "bindings/exports.h"
#include "bindings/session.h"
#include "io/lp/parser.h"
#include "io/lp_solve/parser.h"
#include "io/mps/parser.h"

namespace incumbent {
namespace {

struct FileSummary {
  int32_t rows, columns, nonzeros;
  size_t nameBytes;
  bool hasIntegers, maximize;
  double offset;
  std::vector<Warning> warnings;
  size_t quadraticNonzeros = 0, logicParts = 0, logicEntries = 0;
  int64_t hyphenatedNameAt = 0;
};

}  // namespace

template <>
void describe(Fields& fields, const Warning& warning) {
  fields("line", warning.line)("text", warning.text);
}

template <>
void describe(Fields& fields, const LogicPart& part) {
  static constexpr const char* kTypes[] = {"indicator", "orZero", "sos1", "sos2", "abs",
                                           "min",       "max",    "and",  "or",   "piecewise"};
  fields("type", kTypes[static_cast<int>(part.type)])("column", part.column);
  if (part.type == LogicPart::Type::Indicator) {
    fields("row", part.row)("value", part.value);
  } else if (part.type != LogicPart::Type::OrZero) {
    fields("line", part.line)("name", part.name)("columns", part.columns)("numbers", part.numbers);
  }
}

template <>
void describe(Fields& fields, const FileSummary& summary) {
  fields("rows", summary.rows)("columns", summary.columns)("nonzeros", summary.nonzeros);
  fields("hasIntegers", summary.hasIntegers)("maximize", summary.maximize)("offset", summary.offset);
  fields("quadraticNonzeros", summary.quadraticNonzeros);
  fields("nameBytes", summary.nameBytes)("warnings", summary.warnings);
  fields("logicParts", summary.logicParts)("logicEntries", summary.logicEntries);
  fields("hyphenatedNameAt", summary.hyphenatedNameAt);
}

namespace {

/// Few enough that the event loop turns them into strings in about a millisecond.
constexpr size_t kNameBytesInSlice = 1 << 16, kLogicEntriesInSlice = 1 << 11;

size_t entriesOf(const LogicPart& part) { return 1 + part.columns.size() + part.numbers.size(); }

/// formats/linear/native-reader.ts documents the methods.
template <class Parser>
class Reader : public Session<Reader<Parser>, Parser> {
 public:
  explicit Reader(const Napi::CallbackInfo& info)
      : Session<Reader, Parser>(info), pool_(resourcesOf(info[0]).threadPool()) {}

  static void exportAs(Napi::Object exports, const char* name) {
    Reader::define(exports, name,
                   {{"push", &Reader::push},
                    {"finish", &Reader::finish},
                    {"moveInto", &Reader::moveInto},
                    {"names", &Reader::names},
                    {"logic", &Reader::logic}});
  }

  Napi::Value push(const Napi::CallbackInfo& info) {
    const auto bytes = spanOf<const uint8_t>(info[0]);
    return this->submit(info, [bytes, pool = pool_](Parser& parser, const StopFlag& stop) {
      parser.feed({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, {*pool, stop});
    });
  }

  Napi::Value finish(const Napi::CallbackInfo& info) {
    return this->submit(info, [](Parser& parser, const StopFlag&) {
      parser.finish();
      const ProblemBuilder& problem = parser.problem();
      FileSummary summary{problem.rowNames.size(), problem.columnNames.size(),
                          problem.nonzeros(),      problem.rowNames.bytes() + problem.columnNames.bytes(),
                          problem.hasIntegers(),   problem.maximize,
                          problem.offset,          parser.warnings()};
      summary.quadraticNonzeros = problem.quadratic.values.size();
      summary.logicParts = parser.logic().size();
      for (const LogicPart& part : parser.logic()) summary.logicEntries += entriesOf(part);
      if constexpr (std::is_same_v<Parser, lp_format::Parser>)
        summary.hyphenatedNameAt = parser.hyphenatedNameAt();
      return summary;
    });
  }

  Napi::Value moveInto(const Napi::CallbackInfo& info) {
    const auto problem = info[0].As<Napi::Object>();
    const auto matrix = problem.Get("matrix").As<Napi::Object>();
    ProblemArrays arrays{.objective = spanOf<double>(problem.Get("objective")),
                         .lower = spanOf<double>(problem.Get("lower")),
                         .upper = spanOf<double>(problem.Get("upper")),
                         .rowLower = spanOf<double>(problem.Get("rowLower")),
                         .rowUpper = spanOf<double>(problem.Get("rowUpper")),
                         .rowStart = spanOf<int32_t>(matrix.Get("rowStart")),
                         .columns = spanOf<int32_t>(matrix.Get("columns")),
                         .values = spanOf<double>(matrix.Get("values")),
                         .integer = spanOf<uint8_t>(problem.Get("integer"))};
    if (!problem.Get("quadratic").IsUndefined()) {
      const auto quadratic = problem.Get("quadratic").As<Napi::Object>();
      arrays.quadraticRowStart = spanOf<int32_t>(quadratic.Get("rowStart"));
      arrays.quadraticColumns = spanOf<int32_t>(quadratic.Get("columns"));
      arrays.quadraticValues = spanOf<double>(quadratic.Get("values"));
    }
    return this->submit(info, [arrays, pool = pool_](Parser& parser, const StopFlag& stop) {
      parser.problem().moveInto(arrays, {*pool, stop});
    });
  }

  Napi::Value names(const Napi::CallbackInfo& info) {
    const bool ofRows = textOf(info[0]) == "rows";
    const int first = std::max(integerOf(info[1]), 0);
    return this->submit(info, [ofRows, first](Parser& parser, const StopFlag&) {
      const NameTable& table = ofRows ? parser.problem().rowNames : parser.problem().columnNames;
      std::string lines;
      for (int32_t id = first; id < table.size() && lines.size() < kNameBytesInSlice; ++id) {
        if (id > first) lines += '\n';
        lines += table[id];
      }
      return lines;
    });
  }

  Napi::Value logic(const Napi::CallbackInfo& info) {
    const size_t first = std::max(integerOf(info[0]), 0);
    return this->submit(info, [first](Parser& parser, const StopFlag&) {
      std::vector<LogicPart> slice;
      for (size_t at = first, entries = 0; at < parser.logic().size() && entries < kLogicEntriesInSlice;
           ++at) {
        entries += entriesOf(slice.emplace_back(parser.logic()[at]));
      }
      return slice;
    });
  }

 private:
  std::shared_ptr<ThreadPool> pool_;
};

}  // namespace

void exportReaders(Napi::Object exports) {
  Reader<mps::Parser>::exportAs(exports, "MpsReader");
  Reader<lp_format::Parser>::exportAs(exports, "LpReader");
  Reader<lp_format::SpacedParser>::exportAs(exports, "SpacedLpReader");
  Reader<lp_solve::Parser>::exportAs(exports, "LpSolveReader");
}

}  // namespace incumbent
