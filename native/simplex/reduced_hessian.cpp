#include "simplex/reduced_hessian.h"

#include <algorithm>
#include <cmath>

#include "factor/dense.h"
#include "simplex/tuning.h"

namespace incumbent::simplex {

int ReducedHessian::positionOf(int variable) const {
  const auto found = std::ranges::find(variables_, variable);
  return found == variables_.end() ? -1 : static_cast<int>(found - variables_.begin());
}

void ReducedHessian::solveTransposed(std::span<double> x) const {
  for (int i = 0; i < size(); ++i) {
    const double *const entries = row(i), value = x[i] /= entries[i];
    for (int j = i + 1, end = value == 0 ? 0 : size(); j < end; ++j) x[j] -= value * entries[j];
  }
}

void ReducedHessian::solve(std::span<double> x) const {
  solveTransposed(x);
  for (int i = size() - 1; i >= 0; --i)
    x[i] = (x[i] - factor::dot(row(i) + i + 1, x.data() + i + 1, size() - i - 1)) / row(i)[i];
}

bool ReducedHessian::append(int variable, std::vector<double> column, double diagonal) {
  const int last = size();
  if (last == stride_) {
    const int stride = last + last / 4 + 8;
    std::vector<double> wider(size_t(stride) * stride);
    for (int i = 0; i < last; ++i) std::copy_n(row(i), last, wider.begin() + size_t(i) * stride);
    factor_.swap(wider), stride_ = stride;
  }
  solveTransposed(column);
  const double left = diagonal - factor::dot(column.data(), column.data(), last);
  const double least = tuning::kFlatShare * std::abs(diagonal) + tuning::kFlatPivot * tuning::kFlatPivot;
  for (int i = 0; i < last; ++i) row(i)[last] = column[i];
  std::fill_n(row(last), last, 0);
  row(last)[last] = std::sqrt(std::max(left, least));
  variables_.push_back(variable);
  return left > least;
}

/// Rotates a row with the next, over some columns, so that the next has a zero in `column`.
void ReducedHessian::rotate(int upper, int column, int first, int end) {
  double *const a = row(upper), *const b = row(upper + 1);
  if (b[column] == 0) return;
  const double inverse = 1 / std::sqrt(a[column] * a[column] + b[column] * b[column]);
  const double cosine = a[column] * inverse, sine = b[column] * inverse;
  for (int j = first; j < end; ++j) {
    const double top = a[j], bottom = b[j];
    a[j] = cosine * top + sine * bottom, b[j] = cosine * bottom - sine * top;
  }
  b[column] = 0;
}

void ReducedHessian::remove(int position, std::span<const double> multiples) {
  const int count = size();
  if (!multiples.empty()) {
    // Once the column has only its first entry, its multiples change only the first row.
    for (int i = position - 1; i >= 0; --i) rotate(i, position, i, count);
    const double entry = row(0)[position];
    for (int j = 0; j < count; ++j) row(0)[j] -= entry * multiples[j];
  }
  for (int i = 0; i < count; ++i) {
    const int from = std::max(position + 1, i);
    std::copy(row(i) + from, row(i) + count, row(i) + from - 1);
  }
  variables_.erase(variables_.begin() + position);
  for (int i = multiples.empty() ? position : 0; i < count - 1; ++i) {
    rotate(i, i, i, count - 1);
    if (std::abs(row(i)[i]) < tuning::kFlatPivot) row(i)[i] = tuning::kFlatPivot;
  }
}

}  // namespace incumbent::simplex
