#pragma once

#include <cmath>
#include <optional>

#include "io/logic_builder.h"
#include "io/lp/expression.h"
#include "io/lp/limits.h"
#include "io/lp/quadratic_terms.h"
#include "io/lp/row_labels.h"

namespace incumbent::lp_format {

/// The grammar of the objective, `[label:] expression`, and of the rows,
/// `[label:] [name = number ->] [number relation] expression [relation number]`.
class Rows {
 public:
  Rows(ProblemBuilder& problem, LogicBuilder& logic, Diagnostics& diagnostics)
      : problem_(problem), logic_(logic), diagnostics_(diagnostics), expression_(problem, diagnostics) {}

  void readObjective(const Token& token) {
    if (quadratic_.isOpen()) return quadratic_.read(token);
    if (token.type == Type::Label && expression_.isEmpty() && !std::exchange(objectiveHasLabel_, true))
      return;
    if (token.type == Type::Label || token.type == Type::Relation) {
      refuseToken(token, "a term of the objective, or \"Subject To\" on a new line", diagnostics_);
    }
    if (!expression_.turnsQuadratic(token)) return expression_.read(token);
    if (token.type == Type::Open) return quadratic_.open(expression_.takeBrackets(token));
    diagnostics_.fail(quote(token.text) +
                      " after a variable belongs inside brackets, as in [ 2 x^2 + 4 x * y ] / 2 for "
                      "quadratic terms; a coefficient comes first");
  }

  void finishObjective() {
    quadratic_.finishObjective();
    expression_.close();
    if (std::isinf(expression_.constant())) diagnostics_.fail("the objective's constant is infinite");
    problem_.offset = expression_.constant();
    for (const auto [column, value] : expression_.terms()) problem_.objective[column] = value;
    expression_.clear();
  }

  void read(const Token& token) {
    if (state_ == State::RightSide) return readRightSide(token);
    if (token.type == Type::Label) {
      finishRow();
      return startRow(token.text);
    }
    if (state_ == State::Between) {
      if (token.type == Type::Arrow) return readArrow();
      if (condition_ && token.text == "<") refuseArrow("<-", diagnostics_);
      // Otherwise the end of "x >= 2 + y" would silently become the start of the next row.
      if (diagnostics_.line == endedAt_) {
        refuseToken(token, "the row to end after the one number on its right side", diagnostics_);
      }
      if (token.type == Type::Relation) refuseToken(token, "a new row", diagnostics_);
      startRow({});
    }
    if (token.type == Type::Relation) return readRelation(token.relation);
    if (expression_.turnsQuadratic(token)) refuseQuadratic(token);
    expression_.read(token);
  }

  /// Ends the current row, if there is one.
  void finishRow() {
    if (state_ == State::Between) return;
    const bool hasLeftLimit = limits_.lower || limits_.upper;
    if (state_ == State::RightSide || !hasLeftLimit || expression_.isEmpty() || awaitsOperand()) {
      throw InputError(startedAt_,
                       "the row that starts here is unfinished: it needs <=, >= or =, and a number");
    }
    expression_.close();
    addRow();
  }

  void finish() {
    labels_.finish();
    quadratic_.finish();
  }

  bool awaitsRow() const { return state_ == State::Between; }
  bool awaitsOperand() const {
    return expression_.awaitsOperand() || quadratic_.awaitsFirstFactor() || quadratic_.awaitsSecondFactor();
  }
  const QuadraticTerms& quadratic() const { return quadratic_; }

 private:
  enum class State { Between, Expression, RightSide };

  void startRow(std::string_view label) {
    row_ = labels_.addRow(label);
    startedAt_ = diagnostics_.line;
    state_ = State::Expression;
  }

  [[noreturn]] void refuseQuadratic(const Token& token) const {
    diagnostics_.fail("row " + quote(labels_.nameOf(row_)) + " has " + quote(token.text) +
                      (token.type == Type::Open ? "" : " after a variable") +
                      ", and quadratic constraints are not supported" +
                      (token.type == Type::Times ? "; a coefficient comes first" : ""));
  }

  /// What seemed to be a whole row was its indicator.
  void readArrow() {
    if (!condition_) diagnostics_.fail("expected a binary variable, = and 0 or 1 before \"->\"");
    logic_.addIndicator(row_, *condition_, problem_.rowLower[row_]);
    problem_.dropLastEntry();
    problem_.rowLower[row_] = -kUnlimited;
    problem_.rowUpper[row_] = kUnlimited;
    state_ = State::Expression;
  }

  void readRelation(Relation relation) {
    expression_.close();
    if (expression_.terms().empty() && !expression_.isEmpty() && !limits_.lower && !limits_.upper) {
      limits_.addLeft(expression_.constant(), relation, diagnostics_);
      return expression_.clear();
    }
    relation_ = relation;
    sign_ = 1;
    state_ = State::RightSide;
  }

  void readRightSide(const Token& token) {
    if (token.type == Type::Sign) {
      sign_ *= token.value;
      return;
    }
    if (token.type == Type::Open) refuseQuadratic(token);
    if (token.type != Type::Number) refuseToken(token, "a number on the right side of the row", diagnostics_);
    limits_.addRight(relation_, sign_ * token.value, diagnostics_);
    endedAt_ = diagnostics_.line;
    addRow();
  }

  void addRow() {
    const double constant = expression_.constant();
    if (std::isinf(constant)) diagnostics_.fail("the row's constant is infinite");
    limits_.subtract(constant, diagnostics_);
    if (limits_.lower) problem_.rowLower[row_] = *limits_.lower + 0.0;
    if (limits_.upper) problem_.rowUpper[row_] = *limits_.upper + 0.0;
    for (const auto [column, value] : expression_.terms()) {
      if (value != 0) problem_.addEntry({row_, column, value});
    }
    const auto& terms = expression_.terms();
    const bool isCondition = terms.size() == 1 && terms[0].value == 1 && limits_.lower == limits_.upper;
    condition_ = isCondition ? std::optional(terms[0].column) : std::nullopt;
    expression_.clear();
    limits_ = {};
    state_ = State::Between;
  }

  ProblemBuilder& problem_;
  LogicBuilder& logic_;
  Diagnostics& diagnostics_;
  Expression expression_;
  QuadraticTerms quadratic_{problem_, diagnostics_};
  RowLabels labels_{problem_, 'c'};
  State state_ = State::Between;
  Limits limits_;
  Relation relation_ = Relation::Equal;
  double sign_ = 1;
  /// The current row, the line where it starts, and the line of the last right-hand side.
  int32_t row_ = 0;
  int64_t startedAt_ = 0, endedAt_ = 0;
  /// The variable of the last row, if that row only fixes it.
  std::optional<int32_t> condition_;
  bool objectiveHasLabel_ = false;
};

}  // namespace incumbent::lp_format
