// The reductions that look at more than a row or a column. Each changes the model in place, keeps an optimum,
// and leaves it to `reduceForTree` to remove what it has fixed.
#pragma once

#include "tree/model.h"

namespace incumbent::tree {

/// What follows from setting each binary, by its literal's side.
using Implications = std::vector<std::vector<Literal>>;

/// Sets each binary both ways and propagates. It fixes, tightens, and adds an equality for binaries that go
/// together. Returns false if the model has no point.
bool probe(Model& model, Implications& implications, const StopFlag& stop);
/// Extends rows that allow one literal to larger cliques, where those make other such rows redundant.
void mergeCliques(Model& model, const Implications& implications, const StopFlag& stop);
/// Fixes at zero a binary that another can always stand in for at no more cost.
void fixDominatedColumns(Model& model, const StopFlag& stop);
/// Adds rows that order interchangeable variables. Returns how many.
int breakSymmetry(Model& model, const StopFlag& stop);
/// Changes a quadratic objective only where binaries are fractional, so that the relaxation's bound rises.
void tightenByPerspective(Model& model, const StopFlag& stop);
void markImpliedIntegers(Model& model, const StopFlag& stop);
/// Where a row has only integers, and one is unbounded, rounds its limits to the values that it can take.
/// Branching might never do so. Returns false if there is none.
bool roundRowLimits(Model& model);
/// The number of which every point's objective, without the constant, is a multiple; or zero.
double objectiveStep(const Model& model);

}  // namespace incumbent::tree
