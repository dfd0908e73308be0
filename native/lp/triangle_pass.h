// The product of a symmetric matrix that is held as its lower triangle, by rows and by columns.
#pragma once

#include "lp/pass.h"

namespace incumbent {

/// to = base − excess · vector + scale · the product. Both triangles have the diagonal, which `excess`
/// corrects.
struct AddTriangle : Pass {
  struct Operands {
    double sum;
  };
  Vector base, excess;
  const double* vector;
  double scale;
  double* to;

  HOST_DEVICE Operands load(int j) const {
    return {excess.values ? base[j] - excess[j] * vector[j] : base[j]};
  }
  HOST_DEVICE void apply(int j, double product, const Operands& in, Totals&) const {
    to[j] = in.sum + scale * product;
  }
};

template <class Backend>
void multiplyByTriangles(Backend& backend, const Matrices<typename Backend::Matrix>& triangles,
                         AddTriangle pass) {
  backend.sweep(triangles.rows, pass.vector, pass);
  pass.base = {pass.to, 0}, pass.excess = {};
  backend.sweep(triangles.columns, pass.vector, pass);
}

}  // namespace incumbent
