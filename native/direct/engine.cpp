#include "direct/engine.h"

#include <algorithm>
#include <cstdio>

#include "lp/check/rays.h"
#include "lp/check/validate.h"
#include "lp/convexity/test.h"
#include "simplex/exchange.h"

namespace incumbent::direct {
namespace {

enum Command {
  kLoad,
  kSetBasis,
  kSolveLp,
  kCheckPoint,
  kCheckDuals,
  kCheckDualRay,
  kCheckPrimalRay,
  kCheckConvexity,
  kOpenTree,
  kReadPoint,
  kAdopt,
  kPresolve,
  kSolveRoot,
  kSeparate,
  kPurgeCuts,
  kDive,
  kPump,
  kSearchTree
};
enum Failure { kStopped = 1, kBadInput, kNoMemory, kInternal };

/// Every frame has this much room after its header.
constexpr size_t kLongestText = 1024;

int64_t countOf(double word) { return static_cast<int64_t>(std::min(word, 1e18)); }

template <class... Values>
void answer(const Frame& frame, Values... values) {
  std::ranges::copy(std::initializer_list<double>{static_cast<double>(values)...}, frame.words.begin());
}

int fail(Failure failure, double* memory, const char* path, const char* reason) {
  std::snprintf(reinterpret_cast<char*>(memory + Frame::kHeader), kLongestText, "%s\n%s", path, reason);
  return failure;
}

template <class T>
void copy(std::span<T> from, std::vector<std::remove_const_t<T>>& to) {
  to.assign(from.begin(), from.end());
}

void copy(const CsrView& from, Csr& to) {
  copy(from.start, to.start), copy(from.index, to.index), copy(from.value, to.value);
}

bool isSame(const CsrView& a, const Csr& b) {
  return std::ranges::equal(a.start, b.start) && std::ranges::equal(a.index, b.index) &&
         std::ranges::equal(a.value, b.value);
}

}  // namespace

int Engine::call(int command, double* memory) noexcept try {
  const Frame frame(memory);
  const auto allowed = std::chrono::duration<double>(frame.seconds);
  stop_.setDeadline(frame.seconds < 1e9 ? StopFlag::Clock::now() +
                                              std::chrono::duration_cast<StopFlag::Clock::duration>(allowed)
                                        : StopFlag::Clock::time_point::max());
  try {
    run(command, frame);
  } catch (...) {
    lp_.reset();  // It may have been left in mid-step.
    throw;
  }
  return 0;
} catch (const Stopped&) {
  return kStopped;
} catch (const InputError& error) {
  return fail(kBadInput, memory, error.path.c_str(), error.what());
} catch (const std::bad_alloc&) {
  return kNoMemory;
} catch (const std::exception& error) {
  return fail(kInternal, memory, "", error.what());
}

void Engine::run(int command, const Frame& frame) {
  const auto words = frame.words;
  switch (command) {
    case kLoad:
      return load(frame);
    case kSetBasis:
      return simplex::setPlaces(lp(), frame.columnPlaces, frame.rowPlaces);
    case kSolveLp:
      return solveLp(frame);
    case kCheckPoint:
      return checkPoint(frame);
    case kCheckDuals:
      return checkDuals(frame);
    case kCheckDualRay:
      return answer(frame, checker_.dualRay(frame.duals, stop_));
    case kCheckPrimalRay:
      return answer(frame, provesUnbounded(checker_.problem, frame.x, stop_));
    case kCheckConvexity: {
      convexity::Test test(checker_.problem, {}, stop_);
      const std::optional<convexity::Variables> early = test.tryCheaply();
      const convexity::Variables found = early ? *early : test.byFactorization();
      std::ranges::copy(found, frame.columnPlaces.begin());
      return answer(frame, found.size());
    }
    case kOpenTree:
      search_.emplace(fromOrigin_, tree::Accuracy{words[0], words[1], words[2], HUGE_VAL},
                      static_cast<uint32_t>(countOf(words[3])), stop_);
      return;
    case kReadPoint:
      if (!search_.value().incumbent().isNew()) return answer(frame, false);
      std::ranges::copy(search_->incumbent().takeNew(), frame.x.begin());
      move(frame.x, 1);
      return answer(frame, true);
    default:
      return stepTree(command, frame);
  }
}

void Engine::load(const Frame& frame) {
  const CsrView matrix{frame.rowStart, frame.indices, frame.values},
      quadratic{frame.termStart, frame.termIndices, frame.termValues};
  const bool keepsLp = frame.words[3] != 0 && lp_ && frame.columns == objective_.size() &&
                       isSame(matrix, matrix_) && isSame(quadratic, quadratic_) &&
                       (frame.terms == 0 || frame.words[0] == checker_.problem.sign);
  search_.reset();
  if (!keepsLp) {
    lp_.reset();
    copy(matrix, matrix_), copy(quadratic, quadratic_);
  }
  copy(frame.objective, objective_), copy(frame.lower, lower_), copy(frame.upper, upper_);
  copy(frame.rowLower, rowLower_), copy(frame.rowUpper, rowUpper_);
  copy(frame.integer.first(frame.words[2] != 0 ? frame.columns : 0), integer_);
  copy(frame.switches, switches_);
  checker_ = {{frame.words[0], frame.words[1], matrix_.view(), objective_, rowLower_, rowUpper_, lower_,
               upper_, integer_, switches_, quadratic_.view()}};
  const Validation found = validate(checker_.problem, stop_);
  if (!found.hugeLimits) checker_.translation = findOrigin(checker_.problem, stop_);
  fromOrigin_ = checker_.translation ? checker_.translation->of(checker_.problem) : checker_.problem;
  if (found.hugeLimits || found.crossedRow >= 0 || found.crossedColumn >= 0) lp_.reset();
  answer(frame, found.crossedRow, found.crossedColumn, found.hugeLimits, lp_.has_value());
  if (!lp_) return;

  const LinearProblem& problem = fromOrigin_;
  std::vector<double> costs;
  for (int j = 0; j < problem.columns(); ++j) {
    lp_->setBounds(j, problem.lower[j], std::max(problem.lower[j], problem.upper[j]));
    costs.push_back(problem.sign * problem.objective[j]);
  }
  for (int i = 0; i < problem.rows(); ++i)
    lp_->setBounds(problem.columns() + i, -std::max(problem.rowLower[i], problem.rowUpper[i]),
                   -problem.rowLower[i]);
  lp_->setCosts(costs);
}

simplex::Simplex& Engine::lp() {
  if (!lp_) lp_.emplace(std::make_shared<simplex::ScaledLp>(fromOrigin_, stop_), stop_);
  return *lp_;
}

void Engine::move(std::span<double> x, double way) const {
  if (!checker_.translation) return;
  for (size_t j = 0; j < x.size(); ++j) x[j] += way * checker_.translation->origin[j];
}

void Engine::solveLp(const Frame& frame) {
  simplex::Simplex& simplex = lp();
  simplex.primalTolerance = simplex.dualTolerance = frame.words[0];
  const int64_t before = simplex.iterations;
  const simplex::Status status = simplex.solve({.iterations = countOf(frame.words[1])});
  simplex::readPlaces(simplex, frame.columnPlaces, frame.rowPlaces);
  if (status == simplex::Status::kInfeasible) {
    simplex::readRay(simplex, frame.duals);
  } else {
    simplex::readSolution(simplex, fromOrigin_, frame.x, frame.duals);
    move(frame.x, 1);
  }
  answer(frame, status, simplex.iterations - before);
}

void Engine::checkPoint(const Frame& frame) {
  const PointCheck check = checker_.point(frame.x, frame.words[0]);
  const Violation worst = check.worst.value_or(Violation{"", 0, 0});
  answer(frame, check.objective, check.maxViolation, check.relativeResidual, worst.kind[0], worst.index,
         worst.amount);
}

void Engine::checkDuals(const Frame& frame) {
  const auto [active, finite, bound, relaxed] = checker_.duals(frame.x, frame.duals, frame.reducedCosts);
  answer(frame, active.objective, active.relativeResidual, active.worstColumn, finite.objective,
         finite.relativeResidual, finite.worstColumn, bound.value_or(NAN), relaxed.value_or(NAN));
}

void Engine::stepTree(int command, const Frame& frame) {
  tree::Search& search = search_.value();
  const double first = frame.words[0], second = frame.words[1];
  switch (command) {
    case kAdopt:
      move(frame.x, -1);
      search.incumbent().adopt({frame.x.begin(), frame.x.end()});
      break;
    case kPresolve:
      search.presolve(first != 0);
      break;
    case kSolveRoot:
      search.solveRoot(countOf(first));
      break;
    case kSeparate:
      search.separate();
      break;
    case kPurgeCuts:
      search.purgeCuts(first != 0);
      break;
    case kDive:
      search.dive(static_cast<tree::DiveRule>(countOf(first) % tree::kDiveRules), countOf(second));
      break;
    case kPump:
      search.pump(countOf(first));
      break;
    case kSearchTree:
      search.searchTree(nullptr, 1, {countOf(first), countOf(second), StopFlag::Clock::time_point::max()});
  }
  const tree::Report at = search.report();
  // No two states have the same third letter.
  answer(frame, at.state[2], at.bound, at.lpObjective, at.hasIncumbent, at.hasNewPoint, at.seemsEndless,
         at.rows, at.columns, at.nonzeros, at.integers, at.fixedIntegers, at.cuts, at.orderings, at.nodes,
         at.closedShare, at.work);
}

}  // namespace incumbent::direct
