#pragma once

#include <cstdint>
#include <string>

#include "io/diagnostics.h"
#include "io/page_array.h"
#include "io/problem_builder.h"

namespace incumbent {

/// Collects the Q of the objective ½ xᵀQx in any order, and gives the problem its lower triangle.
class QuadraticBuilder {
 public:
  /// How a file lists Q.
  enum class Listing {
    OneTriangle,    ///< Each pair of columns once, either way round.
    BothTriangles,  ///< Each pair both ways round.
    Terms,          ///< The terms of xᵀQx, which add up. A product stands for both of its entries together.
  };

  QuadraticBuilder(ProblemBuilder& problem, Diagnostics& diagnostics)
      : problem_(problem), diagnostics_(diagnostics) {}

  void add(int32_t first, int32_t second, double value);
  /// Call once the problem has all its columns. A row's entries keep their order of appearance.
  void finish(Listing listing);

 private:
  struct Entry {
    int32_t first, second;
    double value;
    int64_t line;

    int32_t row() const { return std::max(first, second); }
    int32_t column() const { return std::min(first, second); }
  };
  /// All that the file says of one entry of the lower triangle.
  struct Place {
    Entry entry;
    /// The value that is listed the other way round, or 0.
    double mirror = 0;
  };

  PageArray<int32_t> orderByRow(PageArray<int32_t>& rowEnd) const;
  void merge(const Entry& entry, Place& place, Listing listing);
  double valueAt(const Place& place, Listing listing) const;
  std::string describe(int32_t first, int32_t second) const;

  ProblemBuilder& problem_;
  Diagnostics& diagnostics_;
  PageArray<Entry> entries_;
};

}  // namespace incumbent
