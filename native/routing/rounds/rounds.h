// The host's side of the rounds: memory, transfers, and the order of the kernels.
#pragma once

#include <algorithm>
#include <numeric>

#include "routing/cpu/limiter.h"
#include "routing/rounds/steps.h"

namespace incumbent::routing {

/// A `Machine` has memory (`allocate`, `upload`, `download`), runs kernels (`enqueue`, `propose`), and
/// replays them (`run`, `wait`). `reserveScratch` allocates the trials' scratch memory, and says how many can
/// run at once.
template <Variant kVariant, class Machine>
class Rounds final : public Searcher {
  static constexpr int kLeast = kVariant == Variant::kFull ? kLeastScratchIfFull : kLeastScratch;
  using Memory = std::vector<typename Machine::Block>;

 public:
  template <class... Arguments>
  explicit Rounds(const Tables& tables, Arguments&&... arguments)
      : machine_(arguments...), host_(tables.view()), tasks_(host_.taskCount) {
    std::iota(tasks_.begin(), tasks_.end(), 0);
    buffers_.model = tables.copy(
        [&](const auto* data, size_t count) { return place(permanent_, std::vector(data, data + count)); });
    buffers_.width = Rules<kVariant>{host_}.width();
    std::vector<int> seeds(host_.stopCount);
    std::iota(seeds.begin(), seeds.end(), 0);
    buffers_.seeds = place(permanent_, std::move(seeds));
    concurrency_ = machine_.reserveScratch(Scratch::bytes(kLeast, buffers_.width));
    machine_.wait();
  }

  int concurrency() const override { return concurrency_; }
  GraphStats graphStats() const override { return machine_.graphStats(); }

  std::vector<BatchResult> step(const std::vector<Subproblem>& subproblems, Budget budget,
                                const StopFlag& stop) override {
    const Limiter limiter(budget, stop);
    machine_.begin();
    fit(subproblems);
    send(subproblems);
    const int64_t perGraph = std::max(1, kRoundsPerGraph * buffers_.trials / buffers_.replicas);
    int64_t trials = 0;
    for (; trials == 0 || limiter.allows(trials, 1); trials += perGraph) {
      // The two forms differ in whether they first unpack new plans.
      machine_.run(trials == 0 ? Slot::kPing : Slot::kPong, generation_, [&] { enqueueRounds(trials == 0); });
      round_ += kRoundsPerGraph;
      if (budget.seconds < kInfinity) machine_.wait();
    }
    machine_.template enqueue<RoundStep::kPack>(buffers_, buffers_.replicas, {});
    machine_.wait();
    return receive(subproblems, trials);
  }

 private:
  template <class T>
  void allocate(T*& array, size_t count) {
    array = static_cast<T*>(memory_.emplace_back(machine_.allocate(count * sizeof(T))).get());
  }
  template <class T>
  T* place(Memory& memory, std::vector<T> values) {
    T* const target =
        static_cast<T*>(memory.emplace_back(machine_.allocate(values.size() * sizeof(T))).get());
    machine_.upload(target, std::move(values));
    return target;
  }
  template <class T>
  std::vector<T> fetch(const T* source, size_t count) {
    std::vector<T> values(count);
    machine_.download(values.data(), source, count * sizeof(T));
    return values;
  }

  void enqueueRounds(bool unpacks) {
    if (unpacks) {
      machine_.template enqueue<RoundStep::kUnpack>(buffers_, buffers_.replicas * buffers_.allRoutes(), {});
      machine_.template enqueue<RoundStep::kEvaluate>(buffers_, buffers_.replicas, {});
    }
    for (int round = 0; round < kRoundsPerGraph; ++round) {
      machine_.propose(buffers_, round);
      for (int auction = 1; auction < kAuctions; ++auction) {
        machine_.template enqueue<RoundStep::kAward>(buffers_, buffers_.trials, {round, auction - 1});
        machine_.template enqueue<RoundStep::kRebid>(buffers_, buffers_.trials, {round, auction});
      }
      machine_.template enqueue<RoundStep::kCommit>(buffers_, buffers_.trials, {round});
    }
    machine_.template enqueue<RoundStep::kEvaluate>(buffers_, buffers_.replicas, {kRoundsPerGraph});
  }

  /// Allocates the buffers again if the plans have no room left to grow, or far too much.
  void fit(const std::vector<Subproblem>& subproblems) {
    std::vector<int> pool(host_.typeCount);
    int longest = 0;
    const int trialsEach = subproblems.front().params.concurrency;
    bool fits = std::ssize(subproblems) == buffers_.replicas && trialsEach == trialsEach_;
    for (const Subproblem& subproblem : subproblems) {
      const std::vector<int> sizes = poolSizes(host_, subproblem);
      std::vector<int> used(host_.typeCount);
      for (const Part::Tour& tour : subproblem.part.tours) {
        longest = std::max(longest, int(tour.stops.size()));
        ++used[tour.type];
      }
      for (int type = 0; type < host_.typeCount; ++type) {
        pool[type] = std::max(pool[type], sizes[type]);
        fits = fits && firstOfType_[type + 1] - firstOfType_[type] >= std::min(sizes[type], used[type] + 2);
      }
    }
    if (!fits || longest + kLeastHeadroom > buffers_.room || 2 * longest + 32 < buffers_.room)
      reallocate(int(subproblems.size()), trialsEach, pool, longest);
  }

  void reallocate(int replicaCount, int trialsEach, const std::vector<int>& pool, int longest) {
    Buffers& buffers = buffers_;
    memory_.clear();
    ++generation_;
    trialsEach_ = trialsEach;
    firstOfType_.assign(1, 0);
    typeOf_.clear();
    for (int type = 0; type < host_.typeCount; ++type) {
      typeOf_.insert(typeOf_.end(), pool[type], type);
      firstOfType_.push_back(int(typeOf_.size()));
    }
    buffers.replicas = replicaCount;
    buffers.routeCount = firstOfType_.back();
    for (int type = 0; type < host_.typeCount; ++type) typeOf_.push_back(type);
    buffers.room = longest + longest / 4 + kRouteHeadroom;
    buffers.scratchPositions = std::max(kLeast, kLongestGpuCopies * (buffers.room + kCopyMargin));
    concurrency_ = machine_.reserveScratch(Scratch::bytes(buffers.scratchPositions, buffers.width));
    buffers.trials = int(std::min<int64_t>(concurrency_, int64_t{replicaCount} * trialsEach));
    buffers.firstOfType = place(memory_, firstOfType_);
    buffers.typeOf = place(memory_, typeOf_);

    const size_t replicas = replicaCount, routes = replicas * buffers.allRoutes(), trials = buffers.trials;
    allocate(buffers.states, replicas);
    allocate(buffers.routes, routes);
    allocate(buffers.visits, routes * (buffers.room + 2));
    allocate(buffers.sums, routes * (buffers.room + 2) * buffers.width);
    allocate(buffers.places, replicas * host_.stopCount);
    allocate(buffers.spare, replicas * host_.typeCount);
    allocate(buffers.unserved, replicas * host_.taskCount);
    allocate(buffers.absences, replicas * host_.taskCount);
    allocate(buffers.claims, replicas * (buffers.routeCount + host_.taskCount));
    allocate(buffers.proposals, trials);
    allocate(buffers.proposedStops, trials * buffers.scratchPositions);
    for (PackedRoutes* packed : {&buffers.current, &buffers.best}) {
      allocate(packed->costs, listed());
      allocate(packed->sizes, listed());
      allocate(packed->stops, listed() * buffers.room);
    }
  }

  size_t listed() const { return size_t(buffers_.replicas) * buffers_.routeCount; }

  void send(const std::vector<Subproblem>& subproblems) {
    std::vector<int> sizes(listed()), stops(listed() * buffers_.room), absences;
    std::vector<Replica> states;
    for (const Subproblem& subproblem : subproblems) {
      std::vector<int> next = firstOfType_;
      for (const Part::Tour& tour : subproblem.part.tours) {
        const size_t index = states.size() * buffers_.routeCount + next[tour.type]++;
        sizes[index] = int(tour.stops.size());
        std::ranges::copy(tour.stops, stops.begin() + index * buffers_.room);
      }
      const bool mayBeAbsent = host_.uses.prizes || !subproblem.part.absent.empty();
      states.push_back({subproblem.params, round_, 0, mayBeAbsent, {INT64_MAX, 0, 0}});
      absences.insert(absences.end(), subproblem.absences.begin(), subproblem.absences.end());
      absences.resize(states.size() * host_.taskCount);
    }
    machine_.upload(buffers_.places, std::vector<Place>(states.size() * host_.stopCount, {kAbsent, 0}));
    machine_.upload(buffers_.current.sizes, std::move(sizes));
    machine_.upload(buffers_.current.stops, std::move(stops));
    machine_.upload(buffers_.absences, std::move(absences));
    machine_.upload(buffers_.states, std::move(states));
  }

  std::vector<Part> read(const PackedRoutes& packed) {
    const std::vector<double> costs = fetch(packed.costs, listed());
    const std::vector<int> sizes = fetch(packed.sizes, listed());
    const std::vector<int> stops = fetch(packed.stops, listed() * buffers_.room);
    std::vector<Part> parts(buffers_.replicas);
    for (size_t index = 0; index < listed(); ++index) {
      if (sizes[index] == 0) continue;
      const auto first = stops.begin() + index * buffers_.room;
      parts[index / buffers_.routeCount].tours.push_back(
          {typeOf_[index % buffers_.routeCount], costs[index], {first, first + sizes[index]}});
    }
    for (Part& part : parts) listAbsent(host_, tasks_, part);
    return parts;
  }

  std::vector<BatchResult> receive(const std::vector<Subproblem>& subproblems, int64_t trials) {
    std::vector<Part> current = read(buffers_.current), best = read(buffers_.best);
    std::vector<BatchResult> results;
    for (size_t i = 0; i < subproblems.size(); ++i) {
      const size_t count = subproblems[i].params.repair ? host_.taskCount : 0;
      results.push_back({std::move(current[i]), std::move(best[i]),
                         count ? fetch(buffers_.absences + i * count, count) : std::vector<int>(), trials});
    }
    return results;
  }

  Machine machine_;
  const Model host_;
  std::vector<int> tasks_, firstOfType_, typeOf_;
  Memory permanent_, memory_;
  Buffers buffers_{};
  int concurrency_ = 0, trialsEach_ = 0;
  uint32_t round_ = 1;
  int generation_ = 0;  ///< Counts allocations, each of which changes the kernels' arguments.
};

}  // namespace incumbent::routing
