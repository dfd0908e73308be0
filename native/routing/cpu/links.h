// Times routes that lags tie to one another, by putting stops off until every lag is met.
#pragma once

#include <vector>

#include "routing/search/plan.h"

namespace incumbent::routing {

struct Part;

class LinkedRoutes {
 public:
  /// The calling thread's, emptied. Its memory is used again.
  static LinkedRoutes& local();

  void add(const Sequence& route) { routes_.push_back({route}); }
  /// It gives up some way past the passes that it is `expected` to take.
  LinkedCost settle(int expected);
  /// When a stop that has lags begins, by the calling thread's last `settle`.
  static double startOf(int stop) { return instance().starts_[stop]; }
  const BreakLegs& legsOf(size_t route) const { return routes_[route].legs; }

 private:
  struct Timed {
    Sequence sequence;
    bool isStale = true;
    double alone = 0, cost = 0, duration = 0;
    BreakLegs legs{};
  };
  struct Member {
    int stop, route;
    double work;
  };

  static LinkedRoutes& instance();
  bool retime(Timed& route);
  bool raise(const Model& model);

  std::vector<Timed> routes_;
  std::vector<Member> members_;
  std::vector<double> starts_;  ///< For each stop.
  std::vector<int> memberOf_;   ///< For each stop, or negative.
};

/// Sets a part's `coupling` and, where times are soft, the legs of its tours' breaks. It must be a whole plan
/// if its routes are coupled.
void timeTogether(const Model& model, Part& part);

}  // namespace incumbent::routing
