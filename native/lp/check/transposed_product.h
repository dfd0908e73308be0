#pragma once

#include "lp/check/sums.h"

namespace incumbent {

/// Aᵀy, column by column. On any number of threads, every sum is taken in the order of the rows.
ZeroedArray<Sum> transposedProduct(const CsrView& matrix, int columns, std::span<const double> y,
                                   const ParallelFor& parallel = {});

}  // namespace incumbent
