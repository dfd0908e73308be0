#pragma once

#include <napi.h>

#include <vector>

#include "bindings/values.h"
#include "lp/problem.h"

namespace incumbent {

/// A view of a JavaScript PackedLinearProblem, whose arrays it keeps from being collected.
class RetainedProblem {
 public:
  explicit RetainedProblem(Napi::Value problem);

  /// The memory of a Float64Array with one entry for each row, or for each column.
  std::span<double> byRow(Napi::Value array) const { return spanOf<double>(array, view.rows()); }
  std::span<double> byColumn(Napi::Value array) const { return spanOf<double>(array, view.columns()); }

  bool isTiny() const {
    return view.matrix.value.size() + view.quadratic.value.size() + view.rows() + view.columns() < 1000;
  }

  LinearProblem view;

 private:
  std::vector<Napi::Reference<Napi::Value>> arrays_;
};

}  // namespace incumbent
