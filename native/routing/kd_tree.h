#pragma once

#include <utility>
#include <vector>

namespace incumbent::routing {

/// A distance, or anything that orders as distances do, and what lies at it.
using Ranked = std::pair<double, int>;

/// Finds the nearest among points of two or three dimensions.
class KdTree {
 public:
  /// `members` index the points of `coordinates`.
  KdTree(const double* coordinates, int dimensions, std::vector<int> members);

  /// The `count` members nearest to a point, in no order.
  void nearest(int point, size_t count, std::vector<Ranked>& found) const;

 private:
  double along(int point, int axis) const { return coordinates_[size_t(point) * dimensions_ + axis]; }
  void build(int first, int end);
  void search(int first, int end, int point, size_t count, std::vector<Ranked>& heap) const;

  const double* coordinates_;
  int dimensions_;
  std::vector<int> members_;  ///< The middle one of each range splits it.
  std::vector<int> axes_;
};

}  // namespace incumbent::routing
