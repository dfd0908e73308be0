// A part of a plan in host memory, which drafts read and are committed to.
#pragma once

#include <algorithm>
#include <vector>

#include "routing/search/draft.h"
#include "routing/searcher.h"

namespace incumbent::routing {

template <Kind kKind>
class Workshop {
 public:
  explicit Workshop(const Model& model) : model(model) {}

  void load(const Assignment& assignment) {
    const std::vector<int> sizes = poolSizes(model, assignment);
    firstOfType_.assign(1, 0);
    for (const int size : sizes) firstOfType_.push_back(firstOfType_.back() + size);
    const int count = firstOfType_.back();
    routes_.assign(count + model.typeCount, {});
    memory_.resize(routes_.size());
    spare_ = sizes;
    places_.assign(model.stopCount, {kForeign, 0});
    absences_ = assignment.absences;
    absences_.resize(model.taskCount);
    seeds_.clear(), wanted_.clear(), tasks_.clear();
    plan = {routes_.data(), count, firstOfType_.data(), spare_.data(), places_.data(), nullptr, 0,
            nullptr,        0,     absences_.data()};
    longest_ = 0;

    for (int type = 0; type < model.typeCount; ++type) {
      for (int index = firstOfType_[type]; index < firstOfType_[type + 1]; ++index)
        routes_[index].type = type;
      routes_[count + type].type = type;
    }
    std::vector<int> next = firstOfType_;
    for (const Part::Trip& trip : assignment.part.trips) {
      write(next[trip.type]++, int(trip.stops.size()), [&](int i) { return trip.stops[i]; });
      for (const int stop : trip.stops) own(stop);
    }
    for (int index = 0; index < std::ssize(routes_); ++index) {
      if (routes_[index].size == 0) write(index, 0, [](int) { return 0; });
    }
    for (const int task : assignment.part.absent) {
      drop(task);
      for (int k = 0; k < model.tasks[task].stops; ++k) own(model.tasks[task].first + k);
    }
    plan.seeds = seeds_.data();
    plan.seedCount = int(seeds_.size());
  }

  /// An empty draft. It ends the last one.
  Draft<kKind, Solo> draft() {
    const int positions = kMostCopies * (std::min(longest_, 200) + kMostLoose) + 8 * longest_;
    const size_t sheets = Desk::bytes(positions, Rules<kKind>{model}.width()) / sizeof(Sheet) + 1;
    if (desk_.size() < sheets) desk_.resize(sheets);
    return {solo, model, plan, {desk_.data(), positions}};
  }

  void commit(const Draft<kKind, Solo>& draft) {
    for (int number = 0; number < draft.copyCount; ++number) {
      const Route& copy = draft.copy(number);
      write(draft.originalOf(number), copy.size, [&](int i) { return copy.visits[i + 1].stop; });
    }
    for (int number = 0; number < draft.looseCount; ++number) {
      const Loose loose = draft.loose(number);
      if (!loose.wasAbsent && !loose.placed) drop(loose.task);
      if (loose.wasAbsent && loose.placed) plan.wantedCount -= int(std::erase(wanted_, loose.task));
    }
  }

  /// Gives a route these stops.
  template <class StopAt>
  void write(int index, int size, StopAt stopAt) {
    Route& route = routes_[index];
    auto& [visits, sums] = memory_[index];
    if (std::ssize(visits) < size + 2) visits.resize(size + size / 4 + 2);
    sums.resize(visits.size() * Rules<kKind>{model}.width());
    route.visits = visits.data();
    route.sums = sums.data();
    spare_[route.type] += (route.size > 0) - (size > 0);
    longest_ = std::max(longest_, size);
    assign<kKind>(solo, model, plan, index, size, stopAt);
  }

  void drop(int task) {
    markAbsent(model, plan, task);
    if (!model.tasks[task].required()) return;
    wanted_.push_back(task);
    plan.wanted = wanted_.data();
    plan.wantedCount = int(wanted_.size());
  }

  Part::Trip tripOf(int index) const {
    const Route& route = routes_[index];
    Part::Trip trip{route.type, route.cost, std::vector<int>(route.size)};
    for (int i = 0; i < route.size; ++i) trip.stops[i] = route.visits[i + 1].stop;
    return trip;
  }

  std::vector<Part::Trip> trips() const {
    std::vector<Part::Trip> all;
    for (int index = 0; index < plan.routeCount; ++index) all.push_back(tripOf(index));
    return all;
  }

  /// The part that has these trips, empty ones left out.
  Part partOf(std::vector<Part::Trip> trips) const {
    std::erase_if(trips, [](const Part::Trip& trip) { return trip.stops.empty(); });
    Part part{std::move(trips), {}};
    listAbsent(model, tasks_, part);
    return part;
  }

  const std::vector<int>& absences() const { return absences_; }

  const Model& model;
  const Solo solo{};
  PlanView plan{};

 private:
  void own(int stop) {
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
  std::vector<int> firstOfType_, spare_, seeds_, wanted_, absences_, tasks_;
  std::vector<Sheet> desk_;
  int longest_ = 0;
};

}  // namespace incumbent::routing
