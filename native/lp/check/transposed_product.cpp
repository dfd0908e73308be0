#include "lp/check/transposed_product.h"

#include <array>
#include <numeric>

namespace incumbent {
namespace {

/// With fewer threads, sorting the terms costs more than it gains.
constexpr int kLeastThreads = 3;
/// Columns are dealt out to this many groups, a few cache lines of sums at a time.
constexpr int kColumnGroups = 32;

int groupOf(int column) { return (column >> 6) & (kColumnGroups - 1); }

/// Calls `visit(column, term)` for the entries from `begin` to `end`, which may start and end inside a row.
template <class Visit>
void forTerms(const CsrView& matrix, std::span<const double> y, int begin, int end, const Visit& visit) {
  auto row = std::ranges::upper_bound(matrix.start, begin) - matrix.start.begin() - 1;
  for (int k = begin; k < end; ++row) {
    const int last = std::min(end, matrix.start[row + 1]);
    const double factor = y[row];
    if (factor == 0) k = last;
    for (; k < last; ++k) visit(matrix.index[k], matrix.value[k] * factor);
  }
}

/// The terms of some adjacent entries, sorted by their columns' groups and otherwise in order.
struct SortedTerms {
  std::array<int, kColumnGroups> begins, ends;
  std::array<int, kChunkWork> columns;
  std::array<double, kChunkWork> terms;

  void fill(const CsrView& matrix, std::span<const double> y, int begin, int end) {
    std::array<int, kColumnGroups> next{};
    for (int k = begin; k < end; ++k) ++next[groupOf(matrix.index[k])];
    std::exclusive_scan(next.begin(), next.end(), begins.begin(), 0);
    next = begins;
    forTerms(matrix, y, begin, end, [&](int column, double term) {
      const int at = next[groupOf(column)]++;
      columns[at] = column, terms[at] = term;
    });
    ends = next;
  }

  void addGroup(int group, std::span<Sum> sums) const {
    for (int at = begins[group]; at < ends[group]; ++at) sums[columns[at]].add(terms[at]);
  }
};

}  // namespace

ZeroedArray<Sum> transposedProduct(const CsrView& matrix, int columns, std::span<const double> y,
                                   const ParallelFor& parallel) {
  ZeroedArray<Sum> sums(columns, parallel);
  const int64_t entries = std::ssize(matrix.value), parts = (entries + kChunkWork - 1) / kChunkWork;
  const int threads = static_cast<int>(std::min<int64_t>(parallel.threads, parts));
  if (threads < kLeastThreads) {
    forTerms(matrix, y, 0, static_cast<int>(entries),
             [&](int column, double term) { sums[column].add(term); });
    return sums;
  }
  // In each round the threads sort a part each, and then add up a group each.
  const ZeroedArray<SortedTerms> sorted(threads, parallel);
  Team team(*parallel.pool, threads);
  for (int64_t first = 0; first < parts; first += threads) {
    const auto round = sorted.first(std::min<int64_t>(threads, parts - first));
    team.forEach(static_cast<int>(round.size()), [&](int part) {
      const int64_t begin = (first + part) * kChunkWork;
      round[part].fill(matrix, y, static_cast<int>(begin),
                       static_cast<int>(std::min(entries, begin + kChunkWork)));
    });
    team.forEach(kColumnGroups, [&](int group) {
      for (const SortedTerms& part : round) part.addGroup(group, sums);
    });
  }
  return sums;
}

}  // namespace incumbent
