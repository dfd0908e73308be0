#include "io/quadratic_builder.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "io/text.h"
#include "runtime/errors.h"

namespace incumbent {
namespace {

/// A computed matrix is symmetric only up to rounding, which is worth no warning.
constexpr double kRoundingShare = 1e-9;

}  // namespace

void QuadraticBuilder::add(int32_t first, int32_t second, double value) {
  if (!std::isfinite(value)) diagnostics_.fail(describe(first, second) + " is infinite");
  if (value == 0) return;
  problem_.checkRoom(entries_.size(), "quadratic entries");
  entries_.push({first, second, value, diagnostics_.line});
}

void QuadraticBuilder::finish(Listing listing) {
  if (entries_.size() == 0) return;
  const int32_t size = problem_.columnNames.size();
  PageArray<int32_t> rowEnd(size + size_t{1});
  const PageArray<int32_t> order = orderByRow(rowEnd);
  std::vector<Place> places;
  // A stale position shows by pointing at another column, so none is reset.
  const PageArray<uint32_t> positions(size);
  auto& [rowStart, columns, values] = problem_.quadratic;
  rowStart.push(0);
  for (int32_t row = 0, k = 0; row < size; ++row) {
    places.clear();
    for (; k < rowEnd[row]; ++k) {
      const Entry& entry = entries_[order[k]];
      uint32_t& at = positions[entry.column()];
      if (at < places.size() && places[at].entry.column() == entry.column()) {
        merge(entry, places[at], listing);
      } else {
        at = static_cast<uint32_t>(places.size());
        places.push_back({entry});
      }
    }
    for (const Place& place : places) {
      const double value = valueAt(place, listing);
      if (value == 0) continue;
      columns.push(place.entry.column());
      values.push(value);
    }
    rowStart.push(static_cast<int32_t>(values.size()));
  }
  entries_ = {};
}

/// A stable counting sort. `rowEnd` comes in as zeros, one more than there are rows.
PageArray<int32_t> QuadraticBuilder::orderByRow(PageArray<int32_t>& rowEnd) const {
  for (const Entry& entry : entries_) ++rowEnd[entry.row() + 1];
  std::partial_sum(rowEnd.begin(), rowEnd.end(), rowEnd.begin());
  PageArray<int32_t> order(entries_.size());
  for (size_t k = 0; k < entries_.size(); ++k) order[rowEnd[entries_[k].row()]++] = static_cast<int32_t>(k);
  return order;
}

void QuadraticBuilder::merge(const Entry& entry, Place& place, Listing listing) {
  const auto about = [&](const std::string& fault) { return describe(entry.first, entry.second) + fault; };
  const auto earlierLine = [&] { return "line " + std::to_string(place.entry.line); };
  if (listing == Listing::Terms) {
    place.entry.value += entry.value;
    if (std::isinf(place.entry.value)) throw InputError(entry.line, about(" is infinite"));
    return;
  }
  if (entry.first == place.entry.first || place.mirror != 0)
    throw InputError(entry.line, about(" is a duplicate"));
  if (listing == Listing::OneTriangle) {
    throw InputError(entry.line, about(" is also on " + earlierLine() +
                                       ", the other way round, and readers disagree on whether the two add "
                                       "up; list one triangle, or call the section QMATRIX if it has both"));
  }
  place.mirror = entry.value;
  if (std::abs(entry.value - place.entry.value) <= kRoundingShare * std::abs(entry.value)) return;
  diagnostics_.warn("asymmetric quadratic entries",
                    {entry.line, about(" differs from its mirror image on " + earlierLine() +
                                       "; their mean is used, which gives the same objective")});
}

double QuadraticBuilder::valueAt(const Place& place, Listing listing) const {
  const auto& [first, second, value, line] = place.entry;
  if (first == second || listing == Listing::OneTriangle) return value;
  if (listing == Listing::Terms) return value / 2;
  if (place.mirror != 0) return std::midpoint(value, place.mirror);
  throw InputError(line, describe(first, second) +
                             " has no mirror image, so it could count once or twice; list both triangles "
                             "in QMATRIX, or call the section QUADOBJ if it has one");
}

std::string QuadraticBuilder::describe(int32_t first, int32_t second) const {
  return "the quadratic coefficient of " + quote(problem_.columnNames[first]) + " and " +
         quote(problem_.columnNames[second]);
}

}  // namespace incumbent
