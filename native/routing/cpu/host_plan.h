// A part of a plan in host memory, which overlays read and are committed to.
#pragma once

#include <algorithm>
#include <vector>

#include "routing/search/overlay.h"
#include "routing/searcher.h"

namespace incumbent::routing {

/// Each lies on cache lines of its own, since each thread has one.
template <Variant kVariant>
class alignas(128) HostPlan {
 public:
  explicit HostPlan(const Model& model) : model(model) {}

  void load(const Subproblem& subproblem) {
    const std::vector<int> sizes = poolSizes(model, subproblem);
    firstOfType_.assign(1, 0);
    for (const int size : sizes) firstOfType_.push_back(firstOfType_.back() + size);
    const int count = firstOfType_.back();
    routes_.assign(count + model.typeCount, {});
    memory_.resize(routes_.size());
    spare_ = sizes;
    places_.assign(model.stopCount, {kForeign, 0});
    absences_ = subproblem.absences;
    absences_.resize(model.taskCount);
    seeds_.clear(), unserved_.clear(), tasks_.clear();
    plan = {routes_.data(), count, firstOfType_.data(), spare_.data(), places_.data(), nullptr, 0,
            nullptr,        0,     absences_.data()};
    longest_ = 0;

    for (int type = 0; type < model.typeCount; ++type) {
      for (int index = firstOfType_[type]; index < firstOfType_[type + 1]; ++index)
        routes_[index].type = type;
      routes_[count + type].type = type;
    }
    std::vector<int> next = firstOfType_;
    for (const Part::Tour& tour : subproblem.part.tours) {
      write(next[tour.type]++, int(tour.stops.size()), [&](int i) { return tour.stops[i]; });
      for (const int stop : tour.stops) own(stop);
    }
    for (int index = 0; index < std::ssize(routes_); ++index) {
      if (routes_[index].size == 0) write(index, 0, [](int) { return 0; });
    }
    for (const int task : subproblem.part.absent) {
      drop(task);
      for (int k = 0; k < model.tasks[task].stops; ++k) own(model.tasks[task].first + k);
    }
    plan.seeds = seeds_.data();
    plan.seedCount = int(seeds_.size());
  }

  /// An empty overlay, in the memory of the one before.
  Overlay<kVariant, SingleLane> overlay() {
    const int positions =
        kMostCopies * (std::min(longest_, kUsualCopy) + kMostPending) + kLongestCopies * longest_;
    const size_t headers =
        Scratch::bytes(positions, Rules<kVariant>{model}.width()) / sizeof(ScratchHeader) + 1;
    if (scratch_.size() < headers) scratch_.resize(headers);
    return {lane, model, plan, {scratch_.data(), positions}};
  }

  void commit(const Overlay<kVariant, SingleLane>& overlay) {
    for (int number = 0; number < overlay.copyCount; ++number) {
      const Route& copy = overlay.copy(number);
      write(overlay.originalOf(number), copy.size, [&](int i) { return copy.visits[i + 1].stop; });
    }
    for (int number = 0; number < overlay.pendingCount; ++number) {
      const Pending pending = overlay.pending(number);
      if (!pending.wasAbsent && !pending.placed) drop(pending.task);
      if (pending.wasAbsent && pending.placed) plan.unservedCount -= int(std::erase(unserved_, pending.task));
    }
  }

  /// Gives a route these stops.
  template <class StopAt>
  void write(int index, int size, StopAt stopAt) {
    Route& route = routes_[index];
    auto& [visits, sums] = memory_[index];
    if (std::ssize(visits) < size + 2) visits.resize(size + size / 4 + 2);
    sums.resize(visits.size() * Rules<kVariant>{model}.width());
    route.visits = visits.data();
    route.sums = sums.data();
    spare_[route.type] += (route.size > 0) - (size > 0);
    longest_ = std::max(longest_, size);
    assign<kVariant>(lane, model, plan, index, size, stopAt);
  }

  void drop(int task) {
    markAbsent(model, plan, task);
    if (!model.tasks[task].required()) return;
    unserved_.push_back(task);
    plan.unserved = unserved_.data();
    plan.unservedCount = int(unserved_.size());
  }

  Part::Tour tourOf(int index) const {
    const Route& route = routes_[index];
    Part::Tour tour{route.type, route.cost, std::vector<int>(route.size)};
    for (int i = 0; i < route.size; ++i) tour.stops[i] = route.visits[i + 1].stop;
    return tour;
  }

  std::vector<Part::Tour> tours() const {
    std::vector<Part::Tour> all;
    for (int index = 0; index < plan.routeCount; ++index) all.push_back(tourOf(index));
    return all;
  }

  /// The part that has these tours, empty ones left out.
  Part partOf(std::vector<Part::Tour> tours) const {
    std::erase_if(tours, [](const Part::Tour& tour) { return tour.stops.empty(); });
    Part part{std::move(tours), {}};
    listAbsent(model, tasks_, part);
    return part;
  }

  const std::vector<int>& absences() const { return absences_; }

  const Model& model;
  const SingleLane lane{};
  PlanView plan{};

 private:
  void own(int stop) {
    if (model.isReload(stop)) return;
    seeds_.push_back(stop);
    const int task = model.stops[stop].task;
    if (task >= 0 && model.tasks[task].first == stop) tasks_.push_back(task);
  }

  struct Memory {
    std::vector<Visit> visits;
    std::vector<double> sums;
  };
  std::vector<Route> routes_;
  std::vector<Memory> memory_;
  std::vector<Place> places_;
  std::vector<int> firstOfType_, spare_, seeds_, unserved_, absences_, tasks_;
  std::vector<ScratchHeader> scratch_;
  int longest_ = 0;
};

}  // namespace incumbent::routing
