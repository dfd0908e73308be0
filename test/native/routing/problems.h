// Seeded problems in whole numbers, whose sums are exact in any order.
#pragma once

#include "routing/tables.h"
#include "runtime/random.h"

namespace test {

using namespace incumbent;
using namespace incumbent::routing;

enum Feature {
  kWindows = 1,
  kManyWindows = 2,
  kShipments = 4,
  kMixedFleet = 8,  ///< With skills, and an open route.
  kPrizes = 16,
  kDurations = 32,
  kLongRoutes = 64,  ///< Longer than a warp.
  kFewestVehicles = 128,
  kBreaks = 256,
  kReloads = 512,     ///< With release times.
  kSoftTimes = 1024,  ///< Lateness, and limits on rides.
  kGroups = 2048,     ///< With priorities, and a cost of balance.
};

inline void addTask(Tables& tables, int features, Random& random) {
  const int stops = features & kShipments && random.below(2) ? 2 : 1, task = int(tables.tasks.size());
  const double prize = features & kPrizes && random.below(2) ? 5 + random.below(40) : kInfinity;
  const int skills = features & kMixedFleet && random.below(6) == 0;
  tables.tasks.push_back({int(tables.stops.size()), stops, 0, skills, prize, 1, 0, -1, -1, 0, 0, 0});
  if (features & kGroups && prize == kInfinity)
    tables.tasks[task].urgency = tables.tasks[task].level = task % 3;
  if (features & kGroups && task % 10 == 1) {
    tables.tasks[task].group = tables.tasks[task - 1].group = tables.tasks[task].nextInGroup = task - 1;
    tables.tasks[task - 1].nextInGroup = task;
  }
  const double amount = 1 + random.below(9), open = random.below(900);
  for (int k = 0; k < stops; ++k) {
    const int first = int(tables.windows.size()), windows = features & kManyWindows ? 2 : 1;
    for (int w = 0; w < windows; ++w) {
      const double from = open + 200 * k + 600 * w;
      tables.windows.push_back(features & (kWindows | kManyWindows) ? Window{from, from + 400}
                                                                    : Window{0, kInfinity});
    }
    const double loaded = stops == 1 ? amount : 0;
    tables.stops.push_back({int(tables.stops.size()) + 1, task, first, windows, 5,
                            Window{tables.windows[first].open, tables.windows.back().close}, loaded});
    const int pickup = tables.tasks[task].first, lags = features & kSoftTimes && stops == 2;
    const double due = features & kSoftTimes ? open + 100 : kInfinity,
                 release = features & kReloads ? std::floor(open / 2) : -kInfinity;
    tables.terms.push_back({due, 1, release, int(tables.lags.size()), lags, 0, 0, -1, false, false});
    if (lags) tables.lags.push_back({pickup + 1, pickup, false, true, -250});
    tables.collects.push_back(0);
    tables.work.push_back({0, 5});
    tables.loaded.push_back(loaded);
    tables.change.push_back(k + 1 < stops ? amount : -amount);
  }
}

inline void addType(Tables& tables, int features) {
  const int type = int(tables.vehicles.size());
  const bool timed = features & kDurations;
  tables.vehicles.push_back({0, type == 2 ? kNowhere : 0, 0, 1000, 0, type, 0, 0, Window{0, kInfinity},
                             kInfinity, kInfinity, timed ? 900 : kInfinity, 20.0 * type, 1, timed ? 1.0 : 0,
                             kInfinity, kInfinity});
  tables.capacity.push_back((features & kLongRoutes ? 250 : 40) + 15 * type);
  tables.carried.push_back(0);
  tables.collected.push_back(0);
  if (features & kBreaks) {
    tables.vehicles[type].firstBreak = int(tables.breaks.size()), tables.vehicles[type].breaks = 1;
    tables.breaks.push_back({int(tables.windows.size()), 1, 30, -1, false, {400, 600}});
    tables.windows.push_back({400, 600});
  }
  tables.skillsHeld.push_back(type > 0);
}

inline void addReload(Tables& tables) {
  for (Vehicle& vehicle : tables.vehicles)
    vehicle.firstReload = int(tables.stops.size()), vehicle.reloads = 1, vehicle.maxTrips = 3;
  tables.stops.push_back({0, -1, int(tables.windows.size()), 1, 5, {0, kInfinity}, 0});
  tables.windows.push_back({0, kInfinity});
  tables.terms.push_back({kInfinity, 0, -kInfinity, 0, 0, 0, 0, -1, false, false});
  tables.work.push_back({0, 5});
  for (auto* loads : {&tables.loaded, &tables.change, &tables.collects}) loads->push_back(0);
}

inline Tables problemWith(int features, int tasks) {
  Random random{uint64_t(features), 0};
  Tables tables;
  for (int task = 0; task < tasks; ++task) addTask(tables, features, random);
  for (int type = 0; type < (features & kMixedFleet ? 3 : 1); ++type) addType(tables, features);
  tables.skillsNeeded = {0};
  tables.profiles = {{nullptr, nullptr, nullptr}};

  Model& model = tables.model;
  model.stopCount = int(tables.stops.size());
  if (features & kReloads) addReload(tables);
  model.callCount = int(tables.stops.size());
  model.balanceCost = features & kGroups ? 1 : 0;
  model.taskCount = tasks;
  model.typeCount = int(tables.vehicles.size());
  model.locationCount = model.stopCount + 1;
  model.dimensions = model.skillWords = 1;
  model.fewestVehicles = features & kFewestVehicles;
  model.rounding = Rounding::kNearest;
  model.inverseSpeed = 1;
  for (int i = 0; i < 2 * model.locationCount; ++i) tables.coordinates.push_back(random.below(100));
  ThreadPool pool(1);
  tables.complete(pool, 1, StopFlag());
  return tables;
}

}  // namespace test
