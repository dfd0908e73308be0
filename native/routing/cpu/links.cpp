#include "routing/cpu/links.h"

#include "routing/searcher.h"

namespace incumbent::routing {

LinkedRoutes& LinkedRoutes::instance() {
  thread_local LinkedRoutes linked;
  return linked;
}

LinkedRoutes& LinkedRoutes::local() {
  instance().routes_.clear();
  return instance();
}

bool LinkedRoutes::retime(Timed& route) {
  Timetable timetable(route.sequence);
  Tally tally;
  if (!timetable.find(tally, starts_.data())) return false;
  route.isStale = false;
  route.cost = tally.cost + route.sequence.vehicle().timeCost(tally.duration);
  route.duration = tally.duration;
  route.legs = timetable.legs;
  return true;
}

/// Whether any stop had to be put off.
bool LinkedRoutes::raise(const Model& model) {
  bool isRaised = false;
  for (const Member& from : members_) {
    const StopTerms& terms = model.terms[from.stop];
    for (const Lag& lag : std::span(model.lags + terms.firstLag, terms.lags)) {
      if (lag.from != from.stop || lag.toEnd || memberOf_[lag.to] < 0) continue;
      const double least = starts_[from.stop] + lag.least + (lag.fromEnd ? from.work : 0);
      if (!Holds::isEarly(starts_[lag.to], least)) continue;
      starts_[lag.to] = least;
      isRaised = routes_[members_[memberOf_[lag.to]].route].isStale = true;
    }
  }
  return isRaised;
}

LinkedCost LinkedRoutes::settle(int expected) {
  if (routes_.empty()) return {};
  const Model& model = routes_.front().sequence.model;
  for (const Member& member : members_) memberOf_[member.stop] = -1;
  members_.clear();
  if (std::ssize(starts_) < model.callCount)
    starts_.resize(model.callCount), memberOf_.resize(model.callCount, -1);
  for (int route = 0; route < std::ssize(routes_); ++route) {
    const Sequence& sequence = routes_[route].sequence;
    for (int i = 0; i < sequence.count; ++i) {
      const int stop = sequence.stop(i);
      if (model.terms[stop].lags == 0) continue;
      members_.push_back({stop, route, sequence.work(i)});
      memberOf_[stop] = int(members_.size()) - 1;
      starts_[stop] = -kInfinity;
    }
  }
  for (int pass = 0; pass < expected + kExtraLinkedPasses; ++pass) {
    for (Timed& route : routes_) {
      if (route.isStale && !retime(route)) return {kInfinity};
      if (pass == 0) route.alone = route.cost;
    }
    if (raise(model)) continue;
    LinkedCost total;
    for (const Timed& route : routes_)
      total = {total.added + route.cost - route.alone, std::max(total.longest, route.duration), pass};
    return total;
  }
  return {kInfinity};
}

void timeTogether(const Model& model, Part& part) {
  const bool placesBreaks = model.uses.softTimes && model.uses.breaks;
  if (!model.couplesRoutes() && !placesBreaks) return;
  std::vector<std::vector<Visit>> visits(part.tours.size(), std::vector<Visit>(1));
  LinkedRoutes& linked = LinkedRoutes::local();
  for (size_t at = 0; at < visits.size(); ++at) {
    const Part::Tour& tour = part.tours[at];
    for (const int stop : tour.stops) visits[at].push_back({stop, 0, 0});
    linked.add({model, tour.type, visits[at].data(), int(tour.stops.size())});
  }
  const LinkedCost cost = linked.settle(model.stopCount);
  part.coupling = cost.added + model.balanceCost * cost.longest;
  for (size_t at = 0; placesBreaks && cost.added < kInfinity && at < visits.size(); ++at) {
    const int16_t* const legs = linked.legsOf(at).of;
    part.breakLegs.insert(part.breakLegs.end(), legs, legs + model.vehicles[part.tours[at].type].breaks);
  }
}

}  // namespace incumbent::routing
