// The cheapest route for every set of a very few tasks, by trying every order. It serves any constraint.
#include "routing/cpu/best_routes.h"
#include "routing/search/refresh.h"

namespace incumbent::routing {
namespace {

class Enumeration {
 public:
  Enumeration(const Model& model, int type, const std::vector<int>& locked)
      : model_(model),
        vehicle_(model.vehicles[type]),
        type_(type),
        stops_(locked),
        best_(size_t(1) << model.taskCount, {type, kInfinity, {}}),
        visits_(locked.size() + 4 * model.taskCount + 2),
        sums_(visits_.size() * Rules<Variant::kFull>{model}.width()) {}

  std::vector<Part::Tour> run() {
    if (stops_.empty()) best_[0].cost = 0;
    extend(0, 0);
    return std::move(best_);
  }

 private:
  void extend(TaskSet begun, TaskSet done) {
    if (begun == done && !stops_.empty()) price(best_[done]);
    for (int number = 0; number < model_.taskCount; ++number) {
      const Task& task = model_.tasks[number];
      const TaskSet bit = 1u << number;
      if (done & bit || !model_.qualifies(type_, task)) continue;
      const int step = (begun & bit) != 0;
      for (int reload = -1; reload < vehicle_.reloads; ++reload) {
        const size_t size = stops_.size();
        if (reload >= 0) stops_.push_back(vehicle_.firstReload + reload);
        stops_.push_back(task.first + step);
        extend(begun | bit, step + 1 == task.stops ? done | bit : done);
        stops_.resize(size);
      }
    }
  }

  void price(Part::Tour& best) {
    Route route{};
    route.visits = visits_.data(), route.sums = sums_.data(), route.type = type_;
    layOut<Variant::kFull>(SingleLane{}, model_, route, int(stops_.size()), [&](int i) { return stops_[i]; });
    const bool isTie = route.cost == best.cost && stops_.size() < best.stops.size();
    if (route.feasible && (route.cost < best.cost || isTie)) best = {type_, route.cost, stops_};
  }

  const Model& model_;
  const Vehicle& vehicle_;
  const int type_;
  std::vector<int> stops_;
  std::vector<Part::Tour> best_;
  std::vector<Visit> visits_;
  std::vector<double> sums_;
};

}  // namespace

double sequencesOf(const Model& model, int type) {
  double count = 1;
  for (int task = 0, stops = 0; task < model.taskCount; ++task) {
    for (int k = 0; k < model.tasks[task].stops; ++k)
      count *= ++stops * (1.0 + model.vehicles[type].reloads) / (k + 1);
  }
  return 2 * count;  // With those of the smaller sets.
}

std::vector<Part::Tour> enumerateRoutes(const Model& model, int type, const std::vector<int>& locked) {
  return Enumeration(model, type, locked).run();
}

}  // namespace incumbent::routing
