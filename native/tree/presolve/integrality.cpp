#include <algorithm>
#include <numeric>

#include "tree/presolve/reductions.h"
#include "tree/tuning.h"

namespace incumbent::tree {
namespace {

bool isWhole(double value) { return value == std::floor(value); }

/// What the continuous entries of a row or a column are.
struct Signs {
  int plus = 0, minus = 0;
  bool hasOthers = false;

  void add(double value) { value == 1 ? void(++plus) : value == -1 ? void(++minus) : void(hasOthers = true); }
  int count() const { return plus + minus; }
  bool isDifference() const { return plus <= 1 && minus <= 1; }
};

/// Marks the one continuous column of an equality whose other numbers are all multiples of its coefficient.
void markDefinedByEqualities(Model& model) {
  for (int i = 0; i < model.rows(); ++i) {
    if (model.rowLower[i] != model.rowUpper[i]) continue;
    std::vector<Term> continuous;
    forEntries(model.matrix, i, [&](int j, double value) {
      if (!model.integer[j]) continuous.push_back({j, value});
    });
    if (continuous.size() != 1) continue;
    const auto [j, own] = continuous.front();
    bool whole = std::fmod(model.rowLower[i], own) == 0 && isWhole(model.lower[j]) && isWhole(model.upper[j]);
    forEntries(model.matrix, i, [&](int, double value) { whole &= std::fmod(value, own) == 0; });
    if (whole) model.integer[j] = kImpliedInteger;
  }
}

/// The number of which the sum of these terms is a multiple at every point, or zero.
double stepOf(const Model& model, std::span<const Term> terms) {
  const auto isNearlyWhole = [](double value) {
    return std::abs(value) < 1e12 && std::abs(value - std::round(value)) <= 1e-13 * std::abs(value);
  };
  int denominator = 1;
  for (const auto [j, value] : terms) {
    if (value == 0) continue;
    if (!model.integer[j]) return 0;
    const int base = denominator;
    while (!isNearlyWhole(value * denominator)) {
      if ((denominator += base) > tuning::kLargestStepDenominator) return 0;
    }
  }
  int64_t divisor = 0;
  for (const Term& term : terms) divisor = std::gcd(divisor, std::llround(term.value * denominator));
  return divisor == 0 ? 1 : static_cast<double>(divisor) / denominator;
}

}  // namespace

// With the integers fixed, a connected set of continuous columns has whole vertices if its data are whole and
// its matrix is a network's or the transpose of one. A row with one such column is only a bound on it.
void markImpliedIntegers(Model& model, const StopFlag& stop) {
  markDefinedByEqualities(model);
  const Csr columns = transpose(model.matrix.view(), model.columns(), stop);
  std::vector<Signs> ofRow(model.rows());
  std::vector<bool> isWholeRow(model.rows()), isRowSeen(model.rows()), isSeen(model.columns());
  for (int i = 0; i < model.rows(); ++i) {
    bool whole = isWhole(model.rowLower[i]) && isWhole(model.rowUpper[i]);
    forEntries(model.matrix, i, [&](int j, double value) {
      model.integer[j] ? void(whole &= isWhole(value)) : ofRow[i].add(value);
    });
    isWholeRow[i] = whole && !ofRow[i].hasOthers;
  }
  for (int first = 0; first < model.columns(); ++first) {
    if (model.integer[first] || isSeen[first]) continue;
    std::vector<int> component{first};
    isSeen[first] = true;
    bool whole = true, hasDifferenceRows = true, hasArcColumns = true;
    for (size_t at = 0; at < component.size(); ++at) {
      const int j = component[at];
      Signs ofColumn;
      whole &= isWhole(model.lower[j]) && isWhole(model.upper[j]);
      forEntries(columns, j, [&](int i, double value) {
        if (ofRow[i].count() > 1) ofColumn.add(value);
        if (isRowSeen[i]) return;
        isRowSeen[i] = true;
        whole &= isWholeRow[i];
        hasDifferenceRows &= ofRow[i].isDifference();
        forEntries(model.matrix, i, [&](int other, double) {
          if (model.integer[other] || isSeen[other]) return;
          isSeen[other] = true;
          component.push_back(other);
        });
      });
      hasArcColumns &= ofColumn.isDifference();
    }
    if (!whole || !(hasDifferenceRows || hasArcColumns)) continue;
    for (const int j : component) model.integer[j] = kImpliedInteger;
  }
}

double objectiveStep(const Model& model) {
  if (model.isQuadratic()) return 0;
  std::vector<Term> costs;
  for (int j = 0; j < model.columns(); ++j) costs.push_back({j, model.objective[j]});
  return stepOf(model, costs);
}

bool roundRowLimits(Model& model) {
  std::vector<Term> terms;
  for (int i = 0; i < model.rows(); ++i) {
    terms.clear();
    bool isEndless = false;
    forEntries(model.matrix, i, [&](int j, double value) {
      terms.push_back({j, value});
      isEndless |= model.upper[j] - model.lower[j] == HUGE_VAL;
    });
    const double step = isEndless ? stepOf(model, terms) : 0;
    if (step == 0) continue;
    const auto stepsWithin = [&](double limit) {
      return std::floor((limit + tuning::kWhole * std::max(1.0, std::abs(limit))) / step);
    };
    double &lower = model.rowLower[i], &upper = model.rowUpper[i];
    const double least = -stepsWithin(-lower), most = stepsWithin(upper);
    if (least > most) return false;
    const double raised = std::max(lower, std::min(least * step, upper));
    upper = std::min(upper, std::max(most * step, raised));
    lower = raised;
  }
  return true;
}

}  // namespace incumbent::tree
