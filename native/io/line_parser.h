#pragma once

#include <string_view>
#include <vector>

#include "io/line_splitter.h"
#include "io/problem_builder.h"
#include "io/workers.h"

namespace incumbent {

/// Base of the parsers that build a problem line by line, from chunks of bytes that are cut anywhere. A bad
/// file throws `InputError`, after which the parser must not be used again.
class LineParser {
 public:
  LineParser(const LineParser&) = delete;
  virtual ~LineParser() = default;

  virtual void feed(std::string_view chunk, const Workers&) { lines_.feed(chunk); }
  ProblemBuilder& problem() { return problem_; }
  std::vector<Warning> warnings() const { return diagnostics_.warnings(); }

 protected:
  explicit LineParser(size_t longestLine)
      : lines_(longestLine, [this](std::string_view line, int64_t number) {
          diagnostics_.line = number;
          readLine(line);
        }) {}

  virtual void readLine(std::string_view line) = 0;

  Diagnostics diagnostics_;
  ProblemBuilder problem_{diagnostics_};
  LineSplitter lines_;
};

}  // namespace incumbent
