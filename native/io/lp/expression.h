#pragma once

#include <cstdint>
#include <vector>

#include "io/lp/lexer.h"
#include "io/problem_builder.h"

namespace incumbent::lp_format {

/// A sum of terms and constants, read token by token. Terms of one variable are added up.
class Expression {
 public:
  struct Term {
    int32_t column;
    double value;
  };

  Expression(ProblemBuilder& problem, Diagnostics& diagnostics)
      : problem_(problem), diagnostics_(diagnostics) {}

  /// Takes a sign, a number, a `*` or a name, and refuses any other token.
  void read(const Token& token);
  /// Ends the last term, which must not be a bare sign.
  void close();
  void clear();

  bool isEmpty() const { return state_ == State::Empty; }
  bool awaitsOperand() const { return state_ == State::AfterSign || state_ == State::AfterTimes; }
  const std::vector<Term>& terms() const { return terms_; }
  /// Once closed. It is infinite if the expression is an infinite limit.
  double constant() const { return constant_; }

 private:
  enum class State { Empty, AfterSign, AfterNumber, AfterTimes, AfterTerm };

  void addTerm(std::string_view name);

  ProblemBuilder& problem_;
  Diagnostics& diagnostics_;
  State state_ = State::Empty;
  double factor_ = 1, constant_ = 0;
  std::vector<Term> terms_;
  /// Each column's place in `terms_`. A stale one shows by pointing at another column, so none is reset.
  PageArray<uint32_t> places_;
  /// Places count on from one expression to the next, and wrap, so that a stale one is nearly always out of
  /// range: the processor can then go on without waiting for it.
  uint32_t earlierTerms_ = 0;
};

}  // namespace incumbent::lp_format
