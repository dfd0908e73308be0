#pragma once

#include <cmath>

#include "io/lp/terms.h"
#include "io/lp/token.h"

namespace incumbent::lp_format {

/// A sum of terms and constants, read token by token.
class Expression {
 public:
  Expression(ProblemBuilder& problem, Diagnostics& diagnostics)
      : diagnostics_(diagnostics), terms_(problem, diagnostics) {}

  /// Takes a sign, a number, a `*` or a name, and refuses any other token.
  void read(const Token& token) {
    using enum State;
    if (token.type == Type::Sign && state_ != AfterTimes) {
      if (state_ != AfterSign) close();
      factor_ *= token.value;
      state_ = AfterSign;
    } else if (token.type == Type::Number && (state_ == Empty || state_ == AfterSign)) {
      factor_ *= token.value;
      state_ = AfterNumber;
    } else if (token.type == Type::Times && state_ == AfterNumber) {
      state_ = AfterTimes;
    } else if (token.type == Type::Name && state_ != AfterTerm) {
      terms_.add(token.text, std::exchange(factor_, 1));
      state_ = AfterTerm;
    } else {
      const bool hasOperand = state_ == AfterNumber || state_ == AfterTerm;
      refuseToken(token, hasOperand ? "+ or - before the next term" : "a term", diagnostics_);
    }
  }

  /// Whether this token, coming next, starts quadratic terms or makes the last term one.
  bool turnsQuadratic(const Token& token) const {
    return token.type == Type::Open ||
           (state_ == State::AfterTerm && (token.type == Type::Times || token.type == Type::Power));
  }

  /// Lets brackets that are read elsewhere stand as the next term, and gives the sign before them.
  double takeBrackets(const Token& open) {
    if (state_ != State::Empty && state_ != State::AfterSign)
      refuseToken(open, "+ or - before quadratic terms, whose coefficients go inside the brackets",
                  diagnostics_);
    state_ = State::AfterTerm;
    return std::exchange(factor_, 1);
  }

  /// Ends the last term, which must not be a bare sign.
  void close() {
    if (awaitsOperand()) diagnostics_.fail("a term is missing after the last sign");
    if (state_ != State::AfterNumber) return;
    constant_ += std::exchange(factor_, 1);
    if (std::isnan(constant_)) diagnostics_.fail("infinite constants cancel each other");
    state_ = State::AfterTerm;
  }

  void clear() {
    state_ = State::Empty;
    constant_ = 0;
    terms_.clear();
  }

  bool isEmpty() const { return state_ == State::Empty; }
  bool awaitsOperand() const { return state_ == State::AfterSign || state_ == State::AfterTimes; }
  const std::vector<Terms::Term>& terms() const { return terms_.list(); }
  /// Once closed. It is infinite if the expression is an infinite limit.
  double constant() const { return constant_; }

 private:
  enum class State { Empty, AfterSign, AfterNumber, AfterTimes, AfterTerm };

  Diagnostics& diagnostics_;
  State state_ = State::Empty;
  double factor_ = 1, constant_ = 0;
  Terms terms_;
};

}  // namespace incumbent::lp_format
