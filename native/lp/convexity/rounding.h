#pragma once

#include "lp/problem.h"

namespace incumbent::convexity {

/// How a matrix's entries were rounded: an entry v is a multiple of a step of at most `step + share · |v|`.
struct Rounding {
  double step = 0, share = 0;
};

/// Reads it from a sample of the entries off the diagonal, which may have been doubled since. Both parts are
/// zero unless many different entries all have few decimals or few digits, as those of a saved covariance do.
Rounding roundingOf(const CsrView& lower);

}  // namespace incumbent::convexity
