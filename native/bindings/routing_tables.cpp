#include "bindings/routing_tables.h"

#include <algorithm>

#include "bindings/values.h"

namespace incumbent {
namespace {

using namespace routing;

/// A name, and how to store a value in a row.
template <class Row>
using Column = std::pair<const char*, void (*)(Row&, double)>;

/// The column that has the name of a member.
#define COLUMN(member) std::pair(#member, [](auto& row, double it) { row.member = decltype(row.member)(it); })

/// Turns named columns into rows. A column that only one side knows is an error, so no field is ever ignored.
template <class Row>
std::vector<Row> rowsOf(Napi::Value value, std::initializer_list<Column<Row>> columns) {
  const auto table = value.As<Napi::Object>();
  const auto isGiven = [&](const Column<Row>& column) { return table.Has(column.first); };
  if (table.GetPropertyNames().Length() != columns.size() || !std::ranges::all_of(columns, isGiven))
    throw std::logic_error("a routing table has other columns than routing_tables.cpp reads");
  std::vector<Row> rows(spanOf<const double>(table.Get(columns.begin()->first)).size());
  for (const auto& [name, store] : columns) {
    const auto values = spanOf<const double>(table.Get(name), rows.size());
    for (size_t i = 0; i < rows.size(); ++i) store(rows[i], values[i]);
  }
  return rows;
}

Rounding roundingOf(const std::string& name) {
  return name == "nearest"       ? Rounding::kNearest
         : name == "up"          ? Rounding::kUp
         : name == "one-decimal" ? Rounding::kOneDecimal
                                 : Rounding::kNone;
}

}  // namespace

Tables routingTablesOf(Napi::Value value, std::vector<Napi::Reference<Napi::Value>>& held) {
  const auto given = value.As<Napi::Object>();
  Tables tables;
  Model& model = tables.model;
  model.locationCount = integerOf(given.Get("locationCount"));
  model.dimensions = integerOf(given.Get("dimensions"));
  model.skillWords = integerOf(given.Get("skillWords"));
  model.spherical = flagOf(given.Get("spherical"));
  model.fewestVehicles = flagOf(given.Get("fewestVehicles"));
  model.rounding = roundingOf(textOf(given.Get("rounding")));
  model.inverseSpeed = 1 / numberOf(given.Get("speed"));
  model.stopCount = integerOf(given.Get("stopCount"));
  model.balanceCost = numberOf(given.Get("balanceCost"));
  model.changeCost = numberOf(given.Get("changeCost"));

  tables.collects = vectorOf<double>(given.Get("collects"));
  tables.collected = vectorOf<double>(given.Get("collected"));
  tables.breakLoads = vectorOf<double>(given.Get("breakLoads"));
  tables.aparts = vectorOf<int32_t>(given.Get("aparts"));
  tables.loaded = vectorOf<double>(given.Get("loaded"));
  tables.change = vectorOf<double>(given.Get("change"));
  tables.capacity = vectorOf<double>(given.Get("capacity"));
  tables.carried = vectorOf<double>(given.Get("carried"));
  tables.coordinates = vectorOf<double>(given.Get("coordinates"));
  tables.skillsNeeded = vectorOf<int32_t>(given.Get("skillsNeeded"));
  const auto skillsHeld = spanOf<const int32_t>(given.Get("skillsHeld"));
  tables.skillsHeld.assign(skillsHeld.begin(), skillsHeld.end());
  tables.windows = rowsOf<Window>(given.Get("windows"), {COLUMN(open), COLUMN(close)});
  tables.breaks = rowsOf<Break>(given.Get("breaks"), {COLUMN(firstWindow), COLUMN(windows), COLUMN(duration),
                                                      COLUMN(maxLoad), COLUMN(onlyIfWorking)});
  tables.tasks =
      rowsOf<Task>(given.Get("tasks"),
                   {COLUMN(first), COLUMN(stops), COLUMN(firstSkill), COLUMN(skills), COLUMN(prize),
                    COLUMN(weight), COLUMN(level), COLUMN(group), COLUMN(nextInGroup), COLUMN(urgency)});
  tables.stops = rowsOf<Stop>(given.Get("stops"), {COLUMN(location), COLUMN(task), COLUMN(firstWindow),
                                                   COLUMN(windows), COLUMN(service)});
  tables.terms =
      rowsOf<StopTerms>(given.Get("terms"),
                        {COLUMN(due), COLUMN(lateCost), COLUMN(release), COLUMN(firstLag), COLUMN(lags),
                         COLUMN(firstApart), COLUMN(aparts), COLUMN(home), COLUMN(related), COLUMN(linked)});
  tables.work = rowsOf<WorkTimes>(given.Get("work"), {COLUMN(setup), COLUMN(service)});
  tables.lags = rowsOf<Lag>(given.Get("lags"),
                            {COLUMN(from), COLUMN(to), COLUMN(fromEnd), COLUMN(toEnd), COLUMN(least)});
  tables.vehicles = rowsOf<Vehicle>(given.Get("types"),
                                    {COLUMN(start),           COLUMN(end),           COLUMN(profile),
                                     COLUMN(maxStops),        COLUMN(locked),        COLUMN(family),
                                     COLUMN(firstBreak),      COLUMN(breaks),        COLUMN(departure.open),
                                     COLUMN(departure.close), COLUMN(deadline),      COLUMN(maxDistance),
                                     COLUMN(maxDuration),     COLUMN(fixedCost),     COLUMN(distanceCost),
                                     COLUMN(durationCost),    COLUMN(maxLength),     COLUMN(maxTravelTime),
                                     COLUMN(serviceCost),     COLUMN(overtimeAfter), COLUMN(overtimeCost),
                                     COLUMN(workRow),         COLUMN(firstReload),   COLUMN(reloads),
                                     COLUMN(maxTrips),        COLUMN(canLoad)});
  const auto setSpan = [&](auto& it) {
    it.span = {tables.windows.at(it.firstWindow).open,
               tables.windows.at(it.firstWindow + it.windows - 1).close};
  };
  std::ranges::for_each(tables.breaks, setSpan);
  for (size_t i = 0; i < tables.stops.size(); ++i) {
    Stop& stop = tables.stops[i];
    setSpan(stop);
    stop.demand = tables.loaded.at(i * model.dimensions);
  }
  tables.profiles = listOf(given.Get("profiles"), [&](Napi::Object profile) {
    const auto hold = [&](const char* name, size_t count) -> const double* {
      if (profile.Get(name).IsUndefined()) return nullptr;
      held.push_back(Napi::Persistent(profile.Get(name)));
      return spanOf<const double>(profile.Get(name), count).data();
    };
    const size_t arcs = size_t(model.locationCount) * model.locationCount;
    const int periods = profile.Get("periods").IsUndefined() ? 0 : integerOf(profile.Get("periods"));
    return Profile{hold("distance", arcs),
                   hold("duration", arcs),
                   hold("length", arcs),
                   hold("periodStarts", periods),
                   hold("periodDurations", periods * arcs),
                   periods};
  });
  model.callCount = int(tables.stops.size());
  model.taskCount = int(tables.tasks.size());
  model.typeCount = int(tables.vehicles.size());
  return tables;
}

}  // namespace incumbent
