#include "bindings/backend.h"
#include "bindings/exports.h"
#include "bindings/routing_tables.h"
#include "bindings/session.h"
#include "routing/analysis.h"
#include "routing/cpu/construction.h"
#include "routing/cpu/links.h"
#include "routing/tour/path_search.h"

namespace incumbent {
namespace {

using namespace routing;

struct Stepped {
  std::vector<BatchResult> results;
  GraphStats graphs;
};

struct Shortened {
  std::vector<Path> paths;
  int64_t kicks = 0;
};

}  // namespace

/// One array for all tours: each has its type, its size and its stops.
template <>
void describe(Fields& fields, const Part& part) {
  const Napi::Env env = fields.object.Env();
  std::vector<double> costs;
  std::vector<int> tours;
  for (const auto& [type, cost, stops] : part.tours) {
    costs.push_back(cost);
    tours.insert(tours.end(), {type, int(stops.size())});
    tours.insert(tours.end(), stops.begin(), stops.end());
  }
  fields.object.Set("tours", typedArrayOf<int32_t>(env, tours));
  fields.object.Set("costs", typedArrayOf<double>(env, costs));
  fields.object.Set("absent", typedArrayOf<int32_t>(env, part.absent));
  fields.object.Set("breakLegs", typedArrayOf<int32_t>(env, part.breakLegs));
  fields("coupling", part.coupling);
}

template <>
void describe(Fields& fields, const BatchResult& results) {
  fields("current", results.current)("best", results.best)("trials", results.trials);
  fields.object.Set("absences", typedArrayOf<int32_t>(fields.object.Env(), results.absences));
}

template <>
void describe(Fields& fields, const Stepped& stepped) {
  fields("results", stepped.results)("graphs", stepped.graphs);
}

template <>
void describe(Fields& fields, const Path& path) {
  fields("type", path.type)("gain", path.gain);
  fields.object.Set("stops", typedArrayOf<int32_t>(fields.object.Env(), path.stops));
}

template <>
void describe(Fields& fields, const Shortened& shortened) {
  fields("paths", shortened.paths)("kicks", shortened.kicks);
}

template <>
void describe(Fields& fields, const Analysis& analyze) {
  fields("orderIsFree", analyze.orderIsFree)("forbiddenArcs", analyze.forbiddenArcs)(
      "placesBreaks", analyze.placesBreaks)("arcCost", analyze.arcCost);
}

namespace {

struct RoutingState {
  std::shared_ptr<Tables> tables;
  std::shared_ptr<ThreadPool> pool;
  std::unique_ptr<Searcher> searcher;

  Model model() const {
    if (!searcher) throw std::logic_error("the routing session is not prepared");
    return tables->view();
  }
};

Subproblem subproblemOf(Napi::Object given) {
  Subproblem subproblem;
  const auto tours = spanOf<const int32_t>(given.Get("tours"));
  for (auto at = tours.begin(); at < tours.end(); at += 2 + at[1])
    subproblem.part.tours.push_back({at[0], 0, {at + 2, at + 2 + at[1]}});
  subproblem.part.absent = vectorOf<int32_t>(given.Get("absent"));
  subproblem.spare = vectorOf<int32_t>(given.Get("spare"));
  subproblem.absences = vectorOf<int32_t>(given.Get("absences"));
  if (given.Get("params").IsUndefined()) return subproblem;
  const auto params = given.Get("params").As<Napi::Object>();
  const auto real = [&](const char* name) { return numberOf(params.Get(name)); };
  subproblem.params = {uint32_t(real("seed")),  real("temperature"),     flagOf(params.Get("repair")),
                       real("removals"),        real("longestString"),   real("blink"),
                       real("crossRate"),       int(real("neighbours")), int(real("mostRemovals")),
                       int(real("concurrency"))};
  return subproblem;
}

Budget budgetOf(Napi::Value value) {
  const auto given = value.As<Napi::Object>();
  return {int64_t(std::min(0x1p53, numberOf(given.Get("trials")))), numberOf(given.Get("seconds"))};
}

/// solvers/routing/session.ts documents each call.
class RoutingSession : public Session<RoutingSession, RoutingState> {
 public:
  explicit RoutingSession(const Napi::CallbackInfo& info) : Session(info) {
    if (flagOf(info[1])) {
      held_.push_back(Napi::Persistent(info[0]));
      tables_ = Unwrap(info[0].As<Napi::Object>())->tables_;
      if (!tables_) throw std::logic_error("the sibling session is closed");
    } else {
      tables_ = std::make_shared<Tables>(routingTablesOf(info[0], held_));
    }
  }

  Napi::Value analyze(const Napi::CallbackInfo& info) {
    return submit(info, [tables = tables_, resources = resourcesOf(info[0]), threads = integerOf(info[1])](
                            RoutingState&, const StopFlag& stop) {
      tables->complete(*resources.threadPool(), threads, stop);
      return analysisOf(tables->view());
    });
  }

  Napi::Value prepare(const Napi::CallbackInfo& info) {
    const auto options = info[1].As<Napi::Object>();
    return submit(
        info, [tables = tables_, resources = resourcesOf(info[0]), backend = backendOptionsOf(options),
               onGpu = flagOf(options.Get("onGpu"))](RoutingState& state, auto&) {
          state.tables = tables;
          state.pool = resources.threadPool();
          if (!onGpu)
            return (state.searcher = makeCpuSearcher(*tables, resources, backend.threads))->concurrency();
          state.searcher = makeCudaSearcher(*tables, resources, backend.graphs);
          return state.searcher->concurrency();
        });
  }

  Napi::Value step(const Napi::CallbackInfo& info) {
    return submit(info, [subproblems = listOf(info[0], subproblemOf), budget = budgetOf(info[1])](
                            RoutingState& state, const StopFlag& stop) {
      const Model model = state.model();
      auto results = state.searcher->step(subproblems, budget, stop);
      for (size_t at = 0; model.couplesRoutes() && at < results.size(); ++at)
        timeTogether(model, results[at].current), timeTogether(model, results[at].best);
      return Stepped{std::move(results), state.searcher->graphStats()};
    });
  }

  Napi::Value insertAbsent(const Napi::CallbackInfo& info) {
    return submit(info, [subproblem = subproblemOf(info[0].As<Napi::Object>()), budget = budgetOf(info[1]),
                         forced = info[2].IsUndefined() ? 0 : integerOf(info[2]),
                         appends = info[3].ToBoolean().Value()](RoutingState& state, const StopFlag& stop) {
      const Model model = state.model();
      const Team thread(*state.pool, 1);
      BatchResult result = routing::insertAbsent(model, subproblem, budget, forced, appends, stop);
      timeTogether(model, result.current);
      return result;
    });
  }

  Napi::Value savings(const Napi::CallbackInfo& info) {
    return submit(info, [vehicles = integerOf(info[0])](RoutingState& state, const StopFlag& stop) {
      return routing::savings(state.model(), vehicles, stop);
    });
  }

  Napi::Value solveExactly(const Napi::CallbackInfo& info) {
    return submit(info, [locked = subproblemOf(info[0].As<Napi::Object>()), budget = budgetOf(info[1])](
                            RoutingState& state, const StopFlag& stop) {
      return routing::solveExactly(state.model(), locked, budget, stop);
    });
  }

  Napi::Value shorten(const Napi::CallbackInfo& info) {
    const auto paths = listOf(info[0], [](Napi::Object path) {
      return Path{integerOf(path.Get("type")), vectorOf<int32_t>(path.Get("stops"))};
    });
    return submit(info, [paths, budget = budgetOf(info[1]), seed = uint32_t(integerOf(info[2])),
                         settled = flagOf(info[3])](RoutingState& state, const StopFlag& stop) {
      const Model model = state.model();
      Shortened result{paths};
      std::vector<int64_t> kicks(paths.size());
      Team(*state.pool, int(paths.size())).forEach(int(paths.size()), [&](int i) {
        kicks[i] = routing::shorten(model, result.paths[i], settled, seed + i, Limiter(budget, stop));
      });
      for (const int64_t count : kicks) result.kicks += count;
      return result;
    });
  }

 private:
  void onClose() override { tables_.reset(); }

  std::vector<Napi::Reference<Napi::Value>> held_;
  std::shared_ptr<Tables> tables_;
};

}  // namespace

void exportRoutingSession(Napi::Object exports) {
  using Class = RoutingSession;
  Class::define(exports, "RoutingSession",
                {{"analyze", &Class::analyze},
                 {"prepare", &Class::prepare},
                 {"step", &Class::step},
                 {"insertAbsent", &Class::insertAbsent},
                 {"savings", &Class::savings},
                 {"solveExactly", &Class::solveExactly},
                 {"shorten", &Class::shorten}});
}

}  // namespace incumbent
