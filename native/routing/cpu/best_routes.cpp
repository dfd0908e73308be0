#include "routing/cpu/best_routes.h"

#include <bit>
#include <functional>
#include <utility>

#include "routing/constraints/schedules.h"

namespace incumbent::routing {
namespace {

/// A route as far as its last stop. One that breaks a limit is dropped, since no later stop can mend that.
struct Label {
  Schedule schedule;
  double distance, length, travelTime;
  int stop, previous;
  int next;  ///< The next label with the same stops and the same last one, or -1.
};

class Labelling {
 public:
  Labelling(const Model& model, int type, Effort& effort)
      : model_(model), vehicle_(model.vehicles[type]), roads_(model, type), type_(type), effort_(effort) {
    for (int task = 0; task < model.taskCount; ++task) count_ += model.tasks[task].stops;
    peaksEach_ = model.uses.loadProfile ? model.dimensions : 0;
    net_.assign(model.dimensions, 0), start_.assign(model.dimensions, 0), peak_.assign(model.dimensions, 0);
  }

  std::optional<std::vector<Part::Tour>> run(const std::vector<int>& locked) {
    std::vector<Part::Tour> best(size_t(1) << model_.taskCount, {type_, kInfinity, {}});
    // One more list for each set, which for the empty one holds the routes of the locked stops alone.
    lists_.assign((size_t(1) << count_) * (count_ + 1), -1);
    if (!effort_.spend(std::ssize(lists_) / kListsPerStep)) return {};
    int& first = lists_[count_];
    begin(locked, first);
    if (locked.empty()) best[0].cost = 0;

    for (unsigned made = 0; made < 1u << count_; ++made) {
      int* const lists = &lists_[size_t(made) * (count_ + 1)];
      if (std::all_of(lists, lists + count_ + 1, [](int head) { return head < 0; })) continue;
      if (!effort_.spend(std::exchange(work_, 0) + count_)) return {};
      if (const auto tasks = tasksOf(made); tasks && (made != 0 || !locked.empty()))
        finish(lists, best[*tasks]);
      if (std::popcount(made) + std::ssize(locked) >= vehicle_.maxStops) continue;
      sumLoads(locked, made);
      for (int stop = 0; stop < count_; ++stop) {
        const Task& task = model_.tasks[model_.stops[stop].task];
        const bool isDue = !(made >> stop & 1) && (stop == task.first || made >> task.first & 1);
        if (!isDue || !model_.qualifies(type_, task)) continue;
        int& target = lists_[size_t(made | 1u << stop) * (count_ + 1) + stop];
        for (int last = 0; last <= count_; ++last) extend(lists[last], stop, target);
      }
    }
    return best;
  }

 private:
  int locationOf(const Label& label) const {
    return label.stop < 0 ? vehicle_.start : model_.stops[label.stop].location;
  }

  /// Absent while a shipment is on board.
  std::optional<TaskSet> tasksOf(unsigned made) const {
    TaskSet tasks = 0;
    for (int number = 0; number < model_.taskCount; ++number) {
      const Task& task = model_.tasks[number];
      const unsigned begun = made >> task.first & 1;
      if (begun != (made >> (task.first + task.stops - 1) & 1)) return {};
      tasks |= begun << number;
    }
    return tasks;
  }

  /// Sets the load at the start, and how far it has risen since, for a route with these stops.
  void sumLoads(std::span<const int> locked, unsigned made) {
    for (int dimension = 0; dimension < model_.dimensions; ++dimension) {
      start_[dimension] = model_.carried[type_ * model_.dimensions + dimension];
      net_[dimension] = 0;
      const auto add = [&](int stop) {
        start_[dimension] += model_.loaded[stop * model_.dimensions + dimension];
        net_[dimension] += model_.change[stop * model_.dimensions + dimension];
      };
      for (const int stop : locked) add(stop);
      for (unsigned left = made; left != 0; left &= left - 1) add(std::countr_zero(left));
    }
  }

  void begin(const std::vector<int>& locked, int& list) {
    labels_.push_back({Schedule::leaving(vehicle_.departure), 0, 0, 0, -1, -1, -1});
    peaks_.assign(peaksEach_, 0);
    list = 0;
    for (size_t count = 0; count < locked.size(); ++count) {
      sumLoads(std::span(locked).first(count), 0);
      extend(std::exchange(list, -1), locked[count], list);
    }
  }

  /// Sets `peak_` to the greatest rise of the load once a stop follows a label. False if the load is too
  /// great.
  bool carries(int from, int stop) {
    for (int dimension = 0; dimension < model_.dimensions; ++dimension) {
      const int entry = stop * model_.dimensions + dimension;
      const double before = peaksEach_ > 0 ? peaks_[size_t(from) * peaksEach_ + dimension] : 0;
      peak_[dimension] = std::max(before, net_[dimension] + model_.change[entry]);
      const double most = start_[dimension] + model_.loaded[entry] + peak_[dimension];
      if (most > model_.capacity[type_ * model_.dimensions + dimension]) return false;
    }
    return true;
  }

  /// The label after a leg, without its schedule. Absent if the leg is forbidden or too long.
  std::optional<Label> driven(const Label& from, int to, double& time) const {
    const int here = locationOf(from);
    const double distance = roads_.distance(here, to);
    time = roads_.time(here, to, distance);
    Label next = from;
    next.distance += distance;
    if (vehicle_.maxLength < kInfinity) next.length += roads_.trueLength(here, to, distance);
    if (vehicle_.maxTravelTime < kInfinity) next.travelTime += time;
    const bool fits = distance < kInfinity && next.distance <= vehicle_.maxDistance &&
                      next.length <= vehicle_.maxLength && next.travelTime <= vehicle_.maxTravelTime;
    return fits ? std::optional(next) : std::nullopt;
  }

  void extend(int source, int stop, int& target) {
    for (int from = source; from >= 0; from = labels_[from].next) {
      ++work_;
      double time = 0;
      auto next =
          carries(from, stop) ? driven(labels_[from], model_.stops[stop].location, time) : std::nullopt;
      if (!next) continue;
      next->stop = stop, next->previous = from;
      if (!model_.uses.times) {
        add(*next, target);
        continue;
      }
      Schedules schedules(model_, vehicle_, false);
      cross(schedules, next->schedule, time);
      schedules.serve(stop, model_.workAt(vehicle_, stop, locationOf(labels_[from])));
      for (const Schedule& schedule : schedules) {
        next->schedule = schedule;
        if (schedule.duration() <= vehicle_.maxDuration) add(*next, target);
      }
    }
  }

  static void cross(Schedules& schedules, const Schedule& from, double time) {
    schedules.add(from);
    schedules.cross({time}, 0, [](const Break&) { return true; });
  }

  /// The least duration of a route that ends after one more leg, or infinity.
  double durationHome(const Schedule& from, double time) const {
    Schedules schedules(model_, vehicle_, false);
    cross(schedules, from, time);
    double least = kInfinity;
    for (Schedule schedule : schedules) {
      if (schedules.mayEnd(schedule)) least = std::min(least, schedule.duration());
    }
    return least;
  }

  bool isAsGood(const Label& a, const double* aPeaks, const Label& b, const double* bPeaks) const {
    return a.distance <= b.distance && a.schedule.isAsGoodAs(b.schedule, model_.uses.durations) &&
           a.length <= b.length && a.travelTime <= b.travelTime &&
           std::equal(aPeaks, aPeaks + peaksEach_, bPeaks, std::less_equal());
  }

  /// Puts a label, whose peaks are `peak_`, in a list in which none is as good as another.
  void add(Label label, int& list) {
    int dominated = -1;
    for (int* link = &list; *link >= 0;) {
      ++work_;
      Label& other = labels_[*link];
      const double* const peaks = peaks_.data() + size_t(*link) * peaksEach_;
      if (isAsGood(other, peaks, label, peak_.data())) return;
      if (isAsGood(label, peak_.data(), other, peaks)) {
        dominated = std::exchange(*link, other.next);
      } else {
        link = &other.next;
      }
    }
    label.next = list;
    // Nothing has been built on a dominated label yet, so its place can be used again.
    list = dominated >= 0 ? dominated : int(labels_.size());
    if (dominated < 0) labels_.emplace_back(), peaks_.resize(peaks_.size() + peaksEach_);
    labels_[list] = label;
    std::copy_n(peak_.begin(), peaksEach_, peaks_.begin() + size_t(list) * peaksEach_);
  }

  /// Drives each of a set's labels to the end, and keeps the cheapest.
  void finish(const int* lists, Part::Tour& best) {
    int cheapest = -1;
    for (int last = 0; last <= count_; ++last) {
      for (int at = lists[last]; at >= 0; at = labels_[at].next) {
        ++work_;
        double time = 0;
        const auto home = driven(labels_[at], vehicle_.end, time);
        if (!home) continue;
        const double duration = model_.uses.times ? durationHome(home->schedule, time) : 0;
        if (duration == kInfinity || duration > vehicle_.maxDuration) continue;
        const double cost = vehicle_.costOf(home->distance, duration);
        if (cost < best.cost) best.cost = cost, cheapest = at;
      }
    }
    for (int at = cheapest; at > 0; at = labels_[at].previous) best.stops.push_back(labels_[at].stop);
    std::ranges::reverse(best.stops);
  }

  const Model& model_;
  const Vehicle& vehicle_;
  const Roads<Variant::kRich> roads_;
  const int type_;
  Effort& effort_;
  int count_ = 0, peaksEach_ = 0;
  int64_t work_ = 0;
  std::vector<Label> labels_;
  std::vector<double> peaks_;  ///< For each label and dimension: the load's greatest rise from the start.
  std::vector<int> lists_;     ///< For each set of stops and each last stop: the first label.
  std::vector<double> start_, net_, peak_;
};

}  // namespace

std::optional<std::vector<Part::Tour>> bestRoutes(const Model& model, int type,
                                                  const std::vector<int>& locked, Effort& effort) {
  return Labelling(model, type, effort).run(locked);
}

}  // namespace incumbent::routing
