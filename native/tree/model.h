#pragma once

#include <algorithm>
#include <utility>

#include "lp/csr.h"
#include "mip/propagator.h"
#include "presolve/postsolve.h"

namespace incumbent::tree {

using mip::Literal;
using presolve::Term;

/// An implied integer is a continuous variable that some optimum has whole. It is branched on last.
enum ColumnType : uint8_t { kContinuous, kInteger, kImpliedInteger };

/// An indicator that has no M: once a side of a binary is set, the slack column of its row is held at zero.
struct Switch {
  int side, slack;

  auto operator<=>(const Switch&) const = default;
};

/// A MIP to minimize, which owns its memory.
struct Model {
  explicit Model(const LinearProblem& problem);

  LinearProblem view() const {
    return {1,     offset, matrix.view(), objective, rowLower,        rowUpper,
            lower, upper,  integer,       {},        quadratic.view()};
  }
  bool isQuadratic() const { return !quadratic.value.empty(); }
  int rows() const { return matrix.rows(); }
  int columns() const { return static_cast<int>(objective.size()); }
  bool isBinary(int j) const { return integer[j] && lower[j] == 0 && upper[j] == 1; }
  std::span<const Switch> switchesOf(int binary) const;
  /// How much each part of presolve may do.
  int64_t presolveWork() const;

  void addRow(std::span<const Term> terms, double low, double high);
  void removeRows(const std::vector<bool>& isRemoved);
  /// Takes the propagator's current bounds.
  void takeBounds(const mip::Propagator& propagator);

  double offset;
  Csr matrix;
  /// The lower triangle of Q. Of the reductions, only the removal of fixed columns knows of it.
  Csr quadratic;
  std::vector<double> objective, rowLower, rowUpper, lower, upper;
  std::vector<uint8_t> integer;
  /// In order. `view` leaves them out, which relaxes the model.
  std::vector<Switch> switches;
};

/// Calls `body(index, value)` for each entry of a line.
template <class Body>
void forEntries(const Csr& matrix, int line, const Body& body) {
  for (int k = matrix.start[line]; k < matrix.start[line + 1]; ++k) body(matrix.index[k], matrix.value[k]);
}

/// The literal that sets a binary: side 2j for one, and 2j + 1 for zero.
inline Literal binaryLiteral(int side) { return {side, side % 2 ? 0.0 : 1.0}; }
inline Literal atLeast(int column, double value) { return {2 * column, value}; }
inline Literal atMost(int column, double value) { return {2 * column + 1, -value}; }
/// Of a literal on an integer.
inline Literal negation(Literal literal) { return {literal.side ^ 1, 1 - literal.bound}; }

}  // namespace incumbent::tree
