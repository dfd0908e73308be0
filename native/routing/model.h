// A routing problem as the search reads it, on either back end. solvers/routing/tables.ts fills it in,
// with a column for each member that bindings/routing_tables.cpp names.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "routing/tuning.h"
#include "runtime/host_device.h"

namespace incumbent::routing {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// The location of a start or an end that a vehicle does not have.
constexpr int kNowhere = -1;

HOST_DEVICE double lesser(double a, double b) { return b < a ? b : a; }
HOST_DEVICE double greater(double a, double b) { return b > a ? b : a; }
HOST_DEVICE int lesser(int a, int b) { return b < a ? b : a; }
HOST_DEVICE int greater(int a, int b) { return b > a ? b : a; }

struct Window {
  double open, close;
};

struct Stop {
  int location;
  int task;  ///< Negative if the stop is locked, or a reload.
  int firstWindow, windows;
  double service;  ///< The least, if it depends on the vehicle.
  Window span;     ///< From the first window's opening to the last one's close.
  double demand;   ///< What is loaded for it at the start, in the first dimension.
};

/// The rest of a stop, which only the full variant reads.
struct StopTerms {
  double due, lateCost, release;
  int firstLag, lags;      ///< Those that it is either end of.
  int firstApart, aparts;  ///< Numbers, each of which only one stop of a route may have.
  int home;                ///< The type that it is cheaper for, or negative.
  bool related;            ///< A relation ties its time to another stop's,
  bool linked;             ///< which may be on another route.
};

struct WorkTimes {
  double setup, service;
};

/// `to` is at least `least` after `from`. Each is the beginning of its stop, unless it is said to be the end.
struct Lag {
  int from, to;
  bool fromEnd, toEnd;
  double least;
};

/// What is inserted or removed as a whole: one stop, or a pickup and the delivery that follows it.
struct Task {
  int first, stops;
  int firstSkill, skills;
  double prize;  ///< Infinite if it is required.
  /// Any weight that is left out at one level outranks all at lower ones. At level 0 there is none.
  double weight;
  int level;
  int group,
      nextInGroup;  ///< Of the tasks that share a vehicle: the first, or negative; the next, in a ring.
  float urgency, loadShare, depotDistance;  ///< Keys for the order of insertion.

  HOST_DEVICE bool required() const { return prize == kInfinity; }
};

struct Break {
  int firstWindow, windows;
  double duration;
  int maxLoad;  ///< Its row in `breakLoads`, or negative.
  bool onlyIfWorking;
  Window span;
};

/// A type of vehicle.
struct Vehicle {
  int start, end, profile, maxStops;
  int locked;  ///< How many stops at the head of its route stay there.
  int family;  ///< Types of one family differ only in capacity and costs.
  int firstBreak, breaks;
  Window departure;
  double deadline, maxDistance, maxDuration;
  double fixedCost, distanceCost, durationCost;
  double maxLength, maxTravelTime;
  double serviceCost = 0, overtimeAfter = kInfinity, overtimeCost = 0;
  int workRow = 0;  ///< In `work`.
  int firstReload = 0, reloads = 0, maxTrips = 1;
  bool canLoad = true;   ///< At its start.
  int summedBreaks = 0;  ///< Those that a route's sums count: all, or none if they are many.

  HOST_DEVICE double timeCost(double duration) const {
    return durationCost * duration + overtimeCost * greater(0.0, duration - overtimeAfter);
  }
  HOST_DEVICE double costOf(double distance, double duration) const {
    return fixedCost + distanceCost * distance + timeCost(duration);
  }
};

/// Row-major. Null distances come from the coordinates, and null durations from the distances. The search's
/// distance is what it pays for; `length` is the true one, where that is another.
struct Profile {
  const double *distance, *duration, *length;
  /// Where travel depends on the time of day: when each period begins, and its matrix. `duration` is the
  /// least.
  const double *periodStarts = nullptr, *periodDurations = nullptr;
  int periods = 0;
};

enum class Rounding { kNone, kNearest, kUp, kOneDecimal };

/// The search is compiled for each, so that a problem pays only for the constraints it uses.
enum class Variant {
  kPlain,  ///< Goods go out from the start, in one dimension, and time is of no account.
  kTimed,  ///< The same with one window a stop.
  kRich,   ///< Several windows, durations, loads that rise, shipments, profiles, locks and open routes.
  kFull,   ///< Whatever `Uses` says.
};

struct Uses {
  bool times, manyWindows;
  bool durations;    ///< A route's duration has a cost or a limit.
  bool loadProfile;  ///< Load has several dimensions, or can rise along a route.
  bool shipments, prizes, forbiddenArcs;
  bool penalizedArcs;  ///< Some arcs cost so much that they are as good as forbidden.
  bool levels;
  bool orderedSums;  ///< A route's times are no scan, and are summed by one lane.

  // The rest need the full variant.
  bool roadLimits;  ///< Some vehicle has a `maxLength` or a `maxTravelTime`.
  bool breaks, reloads, releases, setups, serviceCosts, changeCosts, aparts, groups;
  bool workByType;
  bool softTimes;  ///< Lateness, lags or the time of day, under which the shortest schedule may not be the
                   ///< best.
  bool lateness, lags;
  bool links;       ///< Lags between routes, which only the CPU has.
  bool timetables;  ///< No single segment describes a route's times.
  bool followed;    ///< A route's sums do not decide whether it is feasible, or what it costs.
};

/// Where in a position's sums the full variant has each part, and where they end.
struct SumsLayout {
  int trip, rested, lateness, load;
};

struct Model {
  Variant variant;
  Uses uses;
  int callCount;   ///< The stops, and then the reloads.
  int mostBreaks;  ///< That any vehicle's sums count.
  SumsLayout layout;
  int stopCount, taskCount, typeCount, locationCount, dimensions, neighbourCount, skillWords;
  bool symmetric, spherical, fewestVehicles;
  Rounding rounding;
  double inverseSpeed;  ///< The inverse of the speed.
  double bigM;          ///< A cost above that of any insertion.
  double balanceCost, changeCost;

  const Stop* stops;
  const StopTerms* terms;
  const WorkTimes* work;  ///< A row of `callCount` for each kind of vehicle.
  const Lag* lags;
  const int* aparts;
  const Task* tasks;
  const Vehicle* vehicles;
  const Window* windows;
  const Break* breaks;
  const double *loaded, *change, *collects;      ///< For each stop and dimension.
  const double *capacity, *carried, *collected;  ///< For each type and dimension.
  const double* breakLoads;
  const int* skillsNeeded;
  const uint32_t* skillsHeld;  ///< A bitmap for each type.
  const int* neighbours;       ///< For each stop, the nearest others first.
  const double* coordinates;   ///< Two for each location; on a sphere, the three of a unit vector.
  const Profile* profiles;
  Profile firstProfile;

  HOST_DEVICE const int* neighboursOf(int stop) const { return neighbours + size_t(stop) * neighbourCount; }

  HOST_DEVICE bool qualifies(int type, const Task& task) const {
    for (int k = 0; k < task.skills; ++k) {
      const int skill = skillsNeeded[task.firstSkill + k];
      if (!(skillsHeld[size_t(type) * skillWords + skill / 32] >> skill % 32 & 1)) return false;
    }
    return true;
  }
  HOST_DEVICE bool isReload(int stop) const { return stop >= stopCount; }
  /// Whether the plan has a cost or a rule that is no route's own.
  HOST_DEVICE bool couplesRoutes() const { return uses.links || balanceCost > 0; }

  /// What a vehicle spends at a stop, when it was last at the location `previous`.
  HOST_DEVICE double workAt(const Vehicle& vehicle, int stop, int previous) const {
    if (!uses.setups && !uses.workByType) return stops[stop].service;
    const WorkTimes& own = work[size_t(vehicle.workRow) * callCount + stop];
    return own.service + (previous == stops[stop].location ? 0 : own.setup);
  }

  /// Whether a type lacks a skill for a stop that is not locked, or cannot reload there.
  HOST_DEVICE bool bars(int type, int stop) const {
    if (isReload(stop))
      return unsigned(stop - vehicles[type].firstReload) >= unsigned(vehicles[type].reloads);
    return stops[stop].task >= 0 && !qualifies(type, tasks[stops[stop].task]);
  }
};

}  // namespace incumbent::routing
