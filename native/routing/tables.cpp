#include "routing/tables.h"

#include <algorithm>
#include <numbers>

#include "routing/analysis.h"
#include "routing/neighbours.h"
#include "routing/travel.h"

namespace incumbent::routing {
namespace {

std::vector<double> unitVectors(const std::vector<double>& degrees) {
  std::vector<double> vectors;
  for (size_t i = 0; i < degrees.size(); i += 2) {
    const double lat = degrees[i] * std::numbers::pi / 180, lon = degrees[i + 1] * std::numbers::pi / 180;
    vectors.insert(vectors.end(), {cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)});
  }
  return vectors;
}

/// No two of the points are further apart.
double diameterOf(const Model& model) {
  double furthest = 0;
  for (int location = 1; location < model.locationCount; ++location)
    furthest = std::max(furthest, measure(model, 0, location));
  return 2 * furthest + 2;
}

}  // namespace

Model Tables::view() const {
  return bind(profiles, [](const auto& vector) { return vector.data(); });
}

void Tables::complete(ThreadPool& pool, int threads, const StopFlag& stop) {
  if (model.spherical) coordinates = unitVectors(coordinates);
  forbidUnusableArcs(stop);
  analyzeConstraints();
  rankLoads();
  analyzeRoads(stop);
  const Uses& uses = model.uses;
  const bool isOpen =
      std::ranges::any_of(vehicles, [](const Vehicle& it) { return (it.start | it.end) < 0; });
  const bool locks = std::ranges::any_of(vehicles, &Vehicle::locked);
  const bool rich = isOpen || locks || profiles.size() > 1 || uses.manyWindows || uses.durations ||
                    uses.loadProfile || uses.shipments || uses.forbiddenArcs;
  const bool full = uses.timetables || uses.followed || uses.reloads || uses.groups || model.balanceCost > 0;
  model.variant = full         ? Variant::kFull
                  : rich       ? Variant::kRich
                  : uses.times ? Variant::kTimed
                               : Variant::kPlain;

  model.neighbourCount =
      std::clamp(model.stopCount - 1, 0, model.stopCount <= kLargeStops ? kNeighbours : kNeighboursIfLarge);
  neighbours = findNeighbours(view(), pool, threads, stop);

  const int count = model.locationCount;
  const bool tabulates = count <= (model.spherical ? kMostTabulatedOnSphere : kMostTabulated);
  const Model points = view();
  for (Profile& profile : profiles) {
    if (profile.distance || !tabulates) continue;
    for (int from = 0; from < count; ++from) {
      stop.throwIfRequested();
      measured_.resize(size_t(count) * count);
      for (int to = 0; to < count; ++to) measured_[size_t(from) * count + to] = measure(points, from, to);
    }
    profile.distance = measured_.data();
  }

  model.uses.penalizedArcs = hasPenalizedArcs(view());
  const Model complete = view();
  for (Task& task : tasks) {
    task.depotDistance = INFINITY;
    for (int type = 0; type < std::min(model.typeCount, kMostDepots); ++type) {
      const int base = vehicles[type].start >= 0 ? vehicles[type].start : vehicles[type].end;
      const double away = Roads<Variant::kRich>(complete, type).distance(base, stops[task.first].location);
      task.depotDistance = std::min(task.depotDistance, float(away));
    }
  }
}

/// A leg of a million seconds is the usual way to forbid one. The search can open and close a gap in a route
/// where it knows the arc to be forbidden, but not where the arc makes every later stop late.
void Tables::forbidUnusableArcs(const StopFlag& stop) {
  std::vector<bool> isVisited(model.locationCount);
  for (const Stop& it : stops) isVisited[it.location] = true;
  for (const Vehicle& it : vehicles) {
    for (const int location : {it.start, it.end}) {
      if (location >= 0) isVisited[location] = true;
    }
  }
  const size_t arcs = size_t(model.locationCount) * model.locationCount;
  for (int number = 0; number < std::ssize(profiles); ++number) {
    Profile& profile = profiles[number];
    double time = 0, distance = 0;
    for (const Vehicle& it : vehicles) {
      if (it.profile != number) continue;
      time = std::max(time, std::min({it.deadline - it.departure.open, it.maxDuration, it.maxTravelTime}));
      distance = std::max(distance, it.maxDistance);
    }
    if (!profile.distance || std::min(time, distance) == kInfinity) continue;
    stop.throwIfRequested();
    std::vector<double> copy;
    for (size_t arc = 0; arc < arcs; ++arc) {
      const double length = profile.distance[arc];
      const double drive = profile.duration ? profile.duration[arc] : length * model.inverseSpeed;
      if (length == kInfinity || (drive <= time && length <= distance)) continue;
      if (!isVisited[arc / model.locationCount] || !isVisited[arc % model.locationCount]) continue;
      if (copy.empty()) copy.assign(profile.distance, profile.distance + arcs);
      copy[arc] = kInfinity;
    }
    if (!copy.empty()) profile.distance = withForbidden_.emplace_back(std::move(copy)).data();
  }
}

void Tables::analyzeConstraints() {
  Uses& uses = model.uses;
  const auto anyVehicle = [&](auto test) { return std::ranges::any_of(vehicles, test); };
  const auto anyStop = [&](auto test) { return std::ranges::any_of(terms, test); };
  const auto anyTask = [&](auto test) { return std::ranges::any_of(tasks, test); };
  for (Vehicle& it : vehicles) {
    it.summedBreaks = it.breaks > kMostSummedBreaks ? 0 : it.breaks;
    model.mostBreaks = std::max(model.mostBreaks, it.summedBreaks);
  }
  uses.shipments = anyTask([](const Task& it) { return it.stops == 2; });
  uses.prizes = !std::ranges::all_of(tasks, &Task::required);
  uses.levels = anyTask(&Task::level);
  uses.groups = anyTask([](const Task& it) { return it.group >= 0; });
  uses.aparts = !aparts.empty();
  uses.changeCosts = model.changeCost > 0;
  uses.serviceCosts = anyVehicle(&Vehicle::serviceCost);
  uses.reloads = anyVehicle(&Vehicle::reloads);
  uses.roadLimits =
      anyVehicle([](const Vehicle& it) { return it.maxLength < kInfinity || it.maxTravelTime < kInfinity; });
  // Where no stop adds to the load, the load at the start is all that counts.
  uses.loadProfile =
      model.dimensions > 1 || uses.reloads || std::ranges::any_of(change, [](double it) { return it > 0; });

  uses.breaks = !breaks.empty();
  uses.releases = anyStop([](const StopTerms& it) { return it.release > -kInfinity; });
  uses.setups = std::ranges::any_of(work, &WorkTimes::setup);
  uses.workByType = work.size() > stops.size();
  uses.lags = !lags.empty();
  uses.links = anyStop(&StopTerms::linked);
  uses.durations = model.balanceCost > 0 || anyVehicle([](const Vehicle& it) {
                     return it.durationCost > 0 || it.overtimeCost > 0 || it.maxDuration < kInfinity;
                   });
  uses.lateness = anyStop([](const StopTerms& it) { return it.due < kInfinity && it.lateCost > 0; });
  const bool periods = std::ranges::any_of(profiles, &Profile::periods);
  uses.times = uses.breaks || uses.durations || uses.releases || uses.lags || uses.lateness ||
               (periods && uses.roadLimits) ||
               anyVehicle([](const Vehicle& it) { return it.deadline < kInfinity; }) ||
               std::ranges::any_of(stops, [](const Stop& it) { return it.span.close < kInfinity; });
  uses.manyWindows = uses.times && std::ranges::any_of(stops, [](const Stop& it) { return it.windows > 1; });
  uses.softTimes = uses.times && (uses.lateness || uses.lags || periods);
  uses.timetables = uses.times && (uses.softTimes || uses.breaks || uses.releases || uses.setups ||
                                   uses.workByType || uses.reloads || (uses.manyWindows && uses.durations));

  const bool conditionalBreaks =
      std::ranges::any_of(breaks, [](const Break& it) { return it.maxLoad >= 0; }) ||
      anyVehicle([](const Vehicle& it) { return it.summedBreaks < it.breaks; });
  uses.followed = uses.softTimes || (uses.timetables && uses.durations) || conditionalBreaks ||
                  (uses.releases && (uses.breaks || uses.manyWindows)) || uses.roadLimits || uses.aparts ||
                  uses.serviceCosts || uses.changeCosts ||
                  anyVehicle([](const Vehicle& it) { return it.reloads > 0 && !it.canLoad; });

  const bool hasFineBreaks =
      anyVehicle([](const Vehicle& it) { return it.breaks > 1; }) ||
      std::ranges::any_of(breaks, [](const Break& it) { return it.onlyIfWorking || it.windows > 1; });
  uses.orderedSums =
      uses.manyWindows || uses.releases || hasFineBreaks || (uses.breaks && (uses.setups || uses.lateness));

  SumsLayout& layout = model.layout;
  layout.trip = (uses.times ? 2 : 0) + (uses.durations ? 6 : 0);
  layout.rested = layout.trip + (uses.releases ? 2 : 0);
  layout.lateness = layout.rested + (uses.breaks ? 2 * (model.mostBreaks + 1) : 0);
  layout.load = layout.lateness + (uses.lateness ? 5 : 0);
}

void Tables::rankLoads() {
  std::vector<double> largest(model.dimensions, 0);
  for (size_t i = 0; i < capacity.size(); ++i) {
    if (capacity[i] < kInfinity)
      largest[i % model.dimensions] = std::max(largest[i % model.dimensions], capacity[i]);
  }
  for (Task& task : tasks) {
    task.loadShare = 0;
    for (int dimension = 0; dimension < model.dimensions; ++dimension) {
      const size_t entry = size_t(task.first) * model.dimensions + dimension;
      if (largest[dimension] > 0)
        task.loadShare += float(std::max(loaded[entry], change[entry]) / largest[dimension]);
    }
  }
}

void Tables::analyzeRoads(const StopFlag& stop) {
  const size_t count = model.locationCount;
  double longest = 0, slowest = 0;
  model.symmetric = true;
  for (const Profile& profile : profiles) {
    if (!profile.distance) longest = std::max(longest, diameterOf(view()));
    for (size_t from = 0; from < count && (profile.distance || profile.duration); ++from) {
      stop.throwIfRequested();
      for (size_t to = 0; to < count; ++to) {
        const double distance = profile.distance ? profile.distance[from * count + to] : 0;
        if (model.symmetric && profile.distance && distance != profile.distance[to * count + from])
          model.symmetric = false;
        if (distance == kInfinity) {
          model.uses.forbiddenArcs = true;
          continue;
        }
        longest = std::max(longest, distance);
        if (profile.duration) slowest = std::max(slowest, profile.duration[from * count + to]);
      }
    }
  }

  // An insertion adds at most four arcs, two services, and a wait for the last window to open.
  double delay = 4 * std::max(slowest, longest * model.inverseSpeed), soonest = kInfinity, last = -kInfinity;
  double lateCost = 0;
  for (const WorkTimes& it : work) delay += it.setup + it.service;
  for (const Break& it : breaks) delay += it.duration;
  for (const StopTerms& it : terms)
    last = std::max(last, it.release), lateCost += it.due < kInfinity ? it.lateCost : 0;
  for (const Window& it : windows) last = std::max(last, it.open);
  for (const Vehicle& it : vehicles) soonest = std::min(soonest, it.departure.open);
  delay += std::max(0.0, last - soonest);
  model.bigM = 1;
  for (const Vehicle& it : vehicles) {
    const double rate = it.durationCost + it.overtimeCost + it.serviceCost + model.balanceCost + lateCost;
    model.bigM = std::max(
        model.bigM, 2 * (it.fixedCost + 4 * longest * it.distanceCost + delay * rate + 2 * model.changeCost));
  }
  for (const Task& task : tasks) {
    if (!task.required()) model.bigM = std::max(model.bigM, 2 * task.prize);
  }
}

}  // namespace incumbent::routing
