#include "routing/constraints/timetable.h"

#include <algorithm>

namespace incumbent::routing {

Timetable& Timetable::local() {
  thread_local Timetable timetable;
  return timetable;
}

void Timetable::begin(const Model& model, const Vehicle& vehicle) {
  model_ = &model;
  vehicle_ = &vehicle;
  choices_.clear();
  keep({TimeSegment::of(vehicle.departure, 0), 0});
}

bool Timetable::visit(double drive, const Stop& stop) {
  std::swap(choices_, earlier_);
  choices_.clear();
  for (const auto& [segment, breaks] : earlier_) {
    for (int k = 0; k < stop.windows; ++k) {
      const Window& window = model_->windows[stop.firstWindow + k];
      if (segment.earliestEnd() + drive > window.close) continue;
      keep({join(segment, drive, TimeSegment::of(window, stop.service)), breaks});
    }
  }
  return !choices_.empty();
}

double Timetable::end(double drive) const {
  double least = kInfinity;
  for (const auto& [segment, breaks] : choices_) {
    if (breaks < vehicle_->breaks || segment.earliestEnd() + drive > vehicle_->deadline) continue;
    least = std::min(least, segment.duration + drive);
  }
  return least;
}

/// Keeps a choice, and those that follow it with one or more breaks on the spot.
void Timetable::keep(const Choice& choice) {
  const Break* next = model_->breaks + vehicle_->firstBreak + choice.breaks;
  const bool rests = choice.breaks < vehicle_->breaks;
  const TimeSegment& segment = choice.segment;
  if (rests && segment.earliestEnd() > next->window.close) return;
  if (segment.duration > vehicle_->maxDuration) return;

  const auto beats = [durations = model_->uses.durations](const Choice& a, const Choice& b) {
    return a.breaks == b.breaks && a.segment.earliestEnd() <= b.segment.earliestEnd() &&
           (!durations || (a.segment.duration <= b.segment.duration && a.segment.latest >= b.segment.latest));
  };
  if (std::ranges::any_of(choices_, [&](const Choice& other) { return beats(other, choice); })) return;
  std::erase_if(choices_, [&](const Choice& other) { return beats(choice, other); });
  choices_.push_back(choice);
  if (rests) keep({join(segment, TimeSegment::of(next->window, next->duration)), choice.breaks + 1});
}

}  // namespace incumbent::routing
