#pragma once

#include "lp/csr.h"

namespace incumbent::simplex {

/// A minimization of ½xᵀQx + c·x subject to Ax + s = 0, with bounds on x and on the logical variables s,
/// which are numbered after x. It is scaled by powers of two, which changes no digit. Limits that rounding
/// has crossed are made to meet.
struct ScaledLp {
  /// With `like`, an LP with the same columns, they keep their units.
  ScaledLp(const LinearProblem& problem, const StopFlag& stop, const ScaledLp* like = nullptr);

  bool isQuadratic() const { return !curvature.empty(); }

  int rowCount, columnCount;
  Csr rows, columns;
  /// Both triangles of Q, and its diagonal. They are empty if the objective is linear.
  Csr hessian;
  std::vector<double> curvature;
  /// By variable: what a scaled value is multiplied by to give the problem's, and the scaled data.
  std::vector<double> unit, cost, lower, upper;
  /// What a scaled objective is multiplied by, and the smallest scaled cost that is not zero, at most one.
  double costUnit = 1, leastCost = 1;
};

}  // namespace incumbent::simplex
