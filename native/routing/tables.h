// Owns the arrays behind a Model.
#pragma once

#include <vector>

#include "routing/model.h"
#include "runtime/stop_flag.h"
#include "runtime/thread_pool.h"

namespace incumbent::routing {

struct Tables {
  /// Its scalars. The pointers are set by `view` and `copy`.
  Model model{};
  std::vector<Stop> stops;
  std::vector<StopTerms> terms;
  std::vector<WorkTimes> work;
  std::vector<Lag> lags;
  std::vector<Task> tasks;
  std::vector<Vehicle> vehicles;
  std::vector<Window> windows;
  std::vector<Break> breaks;
  std::vector<double> loaded, change, collects, capacity, carried, collected, breakLoads, coordinates;
  std::vector<int> skillsNeeded, aparts, neighbours;
  std::vector<uint32_t> skillsHeld;
  /// The caller keeps its matrices alive.
  std::vector<Profile> profiles;

  /// Derives the rest from the above: which constraints are used, the neighbours, and a matrix if that is
  /// faster.
  void complete(ThreadPool& pool, int threads, const StopFlag& stop);

  /// A model that reads these very arrays.
  Model view() const;

  /// A model that reads the copies that `upload(data, count)` makes.
  template <class Upload>
  Model copy(Upload upload) const {
    const size_t entries = size_t(model.locationCount) * model.locationCount;
    std::vector<Profile> copies = profiles;
    for (Profile& profile : copies) {
      if (profile.distance) profile.distance = upload(profile.distance, entries);
      if (profile.duration) profile.duration = upload(profile.duration, entries);
      if (profile.length) profile.length = upload(profile.length, entries);
      if (profile.periods == 0) continue;
      profile.periodStarts = upload(profile.periodStarts, profile.periods);
      profile.periodDurations = upload(profile.periodDurations, profile.periods * entries);
    }
    return bind(copies, [&](const auto& vector) { return upload(vector.data(), vector.size()); });
  }

 private:
  template <class At>
  Model bind(const std::vector<Profile>& roads, At at) const {
    Model view = model;
    view.stops = at(stops);
    view.terms = at(terms);
    view.work = at(work);
    view.lags = at(lags);
    view.aparts = at(aparts);
    view.collects = at(collects);
    view.collected = at(collected);
    view.breakLoads = at(breakLoads);
    view.tasks = at(tasks);
    view.vehicles = at(vehicles);
    view.windows = at(windows);
    view.breaks = at(breaks);
    view.loaded = at(loaded);
    view.change = at(change);
    view.capacity = at(capacity);
    view.carried = at(carried);
    view.skillsNeeded = at(skillsNeeded);
    view.skillsHeld = at(skillsHeld);
    view.neighbours = at(neighbours);
    view.coordinates = at(coordinates);
    view.profiles = at(roads);
    view.firstProfile = roads.front();
    return view;
  }

  void forbidUnusableArcs(const StopFlag& stop);
  void analyzeConstraints();
  void rankLoads();
  void analyzeRoads(const StopFlag& stop);

  std::vector<double> measured_;
  std::vector<std::vector<double>> withForbidden_;
};

}  // namespace incumbent::routing
