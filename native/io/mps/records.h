#pragma once

#include <string>
#include <string_view>

#include "io/mps/fields.h"
#include "io/mps/form.h"
#include "io/mps/model.h"
#include "io/mps/scanner.h"

namespace incumbent::mps {

/// The grammar of the data lines in ROWS, COLUMNS, RHS, RANGES and BOUNDS.
class Records {
 public:
  Records(Model& model, Diagnostics& diagnostics)
      : model_(model), diagnostics_(diagnostics), form_(model, diagnostics) {}

  /// Reads a line that was split at blanks.
  void read(Fields& fields, Section section);
  /// Does with a plain line of the slice what `read` would.
  void commit(const Scanned& record, const Slice& slice, Section section);
  void finishSection();
  bool isFreeForm() const { return form_.isFree(); }

 private:
  void readRow(const Fields& fields);
  bool readMarker(const Fields& fields);
  void readColumn(const Fields& fields);
  void readRowValues(const Fields& fields, Section section);
  void readBound(const Fields& fields);
  bool namesBoundSet(const Fields& fields, BoundType type) const;
  bool isInFirstSet(std::string_view set, Section section);
  double number(std::string_view text) const;
  [[noreturn]] void refuseShape(const Fields& fields, const char* expected) const;

  Model& model_;
  Diagnostics& diagnostics_;
  Form form_;
  /// The line of the INTORG marker in force, or 0.
  int64_t integersFrom_ = 0;
  std::string firstSet_, currentSet_;
};

}  // namespace incumbent::mps
