// Where the entries of L lie. Adjacent columns with the same rows, a supernode, are stored as dense panels.
#pragma once

#include "factor/ordering.h"

namespace incumbent::factor {

/// Its values are stored by columns. Its first rows are its own columns.
struct Panel {
  int first, width, height;
  size_t rowsAt, valuesAt;
  double work;
};

/// The rows of an earlier panel that are columns of a later one, which it therefore updates.
struct Update {
  int source, offset, count;
};

struct Structure {
  /// By pivot, the row and column of the matrix.
  std::vector<int> order;
  std::vector<Panel> panels;
  std::vector<int> rows;
  /// Those of each panel in turn.
  std::vector<Update> updates;
  std::vector<size_t> updatesAt;
  /// For each entry of the matrix, its place among the values.
  std::vector<size_t> places;
  size_t values = 0;
  /// Runs of panels that depend on no others, and then the panels that are left.
  std::vector<std::pair<int, int>> subtrees;
  std::vector<int> top;
  Cost cost;

  std::span<const int> rowsOf(const Panel& panel) const {
    return {rows.data() + panel.rowsAt, size_t(panel.height)};
  }
};

/// For a symmetric matrix that is given as its lower triangle. Returns nothing if the factorization would
/// cost more than `most`.
std::optional<Structure> analyse(const CsrView& lower, Cost most, const StopFlag& stop);

}  // namespace incumbent::factor
