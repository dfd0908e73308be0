#include "tree/model.h"

#include "tree/tuning.h"

namespace incumbent::tree {

Model::Model(const LinearProblem& problem)
    : offset(problem.sign * problem.offset),
      matrix(copyOf(problem.matrix)),
      quadratic(copyOf(problem.quadratic)),
      objective(problem.objective.begin(), problem.objective.end()),
      rowLower(problem.rowLower.begin(), problem.rowLower.end()),
      rowUpper(problem.rowUpper.begin(), problem.rowUpper.end()),
      lower(problem.lower.begin(), problem.lower.end()),
      upper(problem.upper.begin(), problem.upper.end()),
      integer(problem.integer.begin(), problem.integer.end()) {
  integer.resize(objective.size());
  for (double& cost : objective) cost *= problem.sign;
  for (double& entry : quadratic.value) entry *= problem.sign;
  for (size_t k = 0; k < problem.switches.size(); k += 2)
    switches.push_back({problem.switches[k], problem.switches[k + 1]});
  std::ranges::sort(switches);
}

std::span<const Switch> Model::switchesOf(int binary) const {
  return std::ranges::equal_range(switches, binary, {}, [](Switch it) { return it.side / 2; });
}

int64_t Model::presolveWork() const {
  return tuning::kPresolveWork + tuning::kPresolveWorkPerNonzero * std::ssize(matrix.value);
}

void Model::addRow(std::span<const Term> terms, double low, double high) {
  for (const auto [j, value] : terms) {
    matrix.index.push_back(j);
    matrix.value.push_back(value);
  }
  matrix.start.push_back(static_cast<int>(matrix.index.size()));
  rowLower.push_back(low);
  rowUpper.push_back(high);
}

void Model::removeRows(const std::vector<bool>& isRemoved) {
  int kept = 0, entries = 0;
  for (int i = 0, begin = 0; i < rows(); ++i) {
    const int end = matrix.start[i + 1];
    if (i >= std::ssize(isRemoved) || !isRemoved[i]) {
      for (int k = begin; k < end; ++k, ++entries)
        matrix.index[entries] = matrix.index[k], matrix.value[entries] = matrix.value[k];
      rowLower[kept] = rowLower[i], rowUpper[kept] = rowUpper[i];
      matrix.start[++kept] = entries;
    }
    begin = end;
  }
  matrix.start.resize(kept + 1), matrix.index.resize(entries), matrix.value.resize(entries);
  rowLower.resize(kept), rowUpper.resize(kept);
}

void Model::takeBounds(const mip::Propagator& propagator) {
  for (int j = 0; j < columns(); ++j) {
    lower[j] = propagator.lower(j) + 0.0;
    upper[j] = std::max(lower[j], propagator.upper(j) + 0.0);
  }
  for (const Switch it : switches) lower[it.slack] = 0, upper[it.slack] = HUGE_VAL;
}

}  // namespace incumbent::tree
