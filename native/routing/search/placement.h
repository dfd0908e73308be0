// A place for a task, and a list of the most promising.
#pragma once

#include "routing/search/route.h"

namespace incumbent::routing {

struct Placement {
  double cost;
  int route;  ///< Negative if there is none.
  int after;  ///< The position that the first stop follows.
  int then;   ///< The same for a delivery, counted without its pickup.
  /// 0, or a new reload beside a single stop: `k` for reload `k - 1` before it, and `-k` for that after it.
  int reload = 0;

  /// A total order, so that the winner does not depend on how lanes share the work.
  HOST_DEVICE bool beats(const Placement& other) const {
    if (cost != other.cost) return cost < other.cost;
    if ((reload != 0) != (other.reload != 0)) return reload == 0;
    if (route != other.route) return route < other.route;
    if (after != other.after) return after < other.after;
    return then != other.then ? then < other.then : reload < other.reload;
  }

  /// A route as it would be with the task there.
  HOST_DEVICE Sequence applied(const Model& model, const Route& route, const Task& task) const {
    const int type = route.type, size = route.size;
    if (task.stops == 2)
      return {model, type, route.visits, size + 2, after, task.first, then + 1, task.first + 1};
    if (reload == 0) return {model, type, route.visits, size + 1, after, task.first};
    const int stop = model.vehicles[type].firstReload + greater(reload, -reload) - 1;
    return {model,        type,
            route.visits, size + 2,
            after,        reload > 0 ? stop : task.first,
            after + 1,    reload > 0 ? task.first : stop};
  }
};

/// The places whose routes are to be followed, by their estimated cost. Following every place would take the
/// square of a route's length, or the cube for a shipment.
template <int kSize>
class Shortlist {
 public:
  struct Entry {
    Placement placement;  ///< With the estimate.
    double price;         ///< The part of the cost that is known: of the vehicle and the distance.
  };

  HOST_DEVICE const Entry* begin() const { return entries_; }
  HOST_DEVICE const Entry* end() const { return entries_ + count_; }
  HOST_DEVICE bool isFull() const { return count_ == kSize; }
  /// No dearer estimate gets in.
  HOST_DEVICE double limit() const { return isFull() ? entries_[kSize - 1].placement.cost : kInfinity; }

  HOST_DEVICE void add(const Entry& entry) {
    if (!tried_.beats(entry.placement) || (isFull() && !entry.placement.beats(entries_[kSize - 1].placement)))
      return;
    int at = isFull() ? kSize - 1 : count_++;
    for (; at > 0 && entry.placement.beats(entries_[at - 1].placement); --at) entries_[at] = entries_[at - 1];
    entries_[at] = entry;
  }

  /// Empties it. From now on it takes only places that come after those that it had.
  HOST_DEVICE void turnPage() {
    if (count_ > 0) tried_ = entries_[count_ - 1].placement;
    count_ = 0;
  }

 private:
  Placement tried_{-kInfinity, -1, 0, 0};
  int count_ = 0;
  Entry entries_[kSize];
};

}  // namespace incumbent::routing
