// The reductions follow Andersen and Andersen, "Presolving in linear programming" (1995).
#pragma once

#include "lp/presolve/workspace.h"

namespace incumbent::presolve {

/// Fixes a column whose bounds meet, or that nothing keeps from its cheaper bound.
void reduceColumn(Workspace& problem, int column);

/// Removes a row that is empty, a mere bound, redundant or forcing; or removes a column by means of it.
void reduceRow(Workspace& problem, int row);

/// Folds a column whose one entry this is into its row, which is an equality unless the column has no cost.
void absorbSlack(Workspace& problem, Entry& entry);
/// Replaces a column by the rest of an equality. Its bounds must hold by themselves.
void substitute(Workspace& problem, Entry& pivot);

void mergeParallelRows(Workspace& problem);
/// Also fixes a column that a parallel one dominates.
void mergeParallelColumns(Workspace& problem);

}  // namespace incumbent::presolve
