#pragma once

#include <cstdint>
#include <utility>

#include "io/lp/token.h"
#include "io/quadratic_builder.h"

namespace incumbent::lp_format {

/// The grammar of the objective's quadratic parts, such as `[ 2 x^2 + 4 x * y ] / 2`.
class QuadraticTerms {
 public:
  QuadraticTerms(ProblemBuilder& problem, Diagnostics& diagnostics)
      : problem_(problem), diagnostics_(diagnostics), quadratic_(problem, diagnostics) {}

  /// Call at a `[`, with the sign before it.
  void open(double sign) {
    sign_ = sign;
    openedAt_ = diagnostics_.line;
    state_ = State::Empty;
  }

  /// Takes each token while `isOpen`.
  void read(const Token& token) {
    using enum State;
    switch (state_) {
      case AfterFirst:
        if (token.type != Type::Times && token.type != Type::Power) {
          refuse(token, "* or ^ after " + quote(problem_.columnNames[first_]) +
                            ", since linear terms go outside the brackets");
        }
        state_ = token.type == Type::Times ? AwaitsSecond : AwaitsExponent;
        return;
      case AwaitsSecond:
        if (token.type != Type::Name) refuse(token, "a variable after \"*\"");
        return addTerm(columnOf(token));
      case AwaitsExponent:
        if (!isTwo(token)) refuse(token, "the exponent 2");
        return addTerm(first_);
      case AwaitsSlash:
        if (token.type != Type::Slash) refuseDivisor();
        state_ = AwaitsDivisor;
        return;
      case AwaitsDivisor:
        if (!isTwo(token)) refuseDivisor();
        state_ = Closed;
        return;
      default:
        return readStartOfTerm(token);
    }
  }

  void finishObjective() const {
    if (state_ >= State::AwaitsSlash) refuseDivisor();
    if (isOpen()) throw InputError(openedAt_, "this \"[\" has no \"]\"");
  }

  /// Call once the problem has all its columns.
  void finish() { quadratic_.finish(QuadraticBuilder::Listing::Terms); }

  bool isOpen() const { return state_ != State::Closed; }
  bool awaitsFirstFactor() const { return state_ >= State::Empty && state_ <= State::AfterTimes; }
  bool awaitsSecondFactor() const { return state_ == State::AwaitsSecond; }

 private:
  enum class State {
    Closed,
    Empty,
    AfterSign,
    AfterNumber,
    AfterTimes,
    AfterFirst,
    AwaitsSecond,
    AwaitsExponent,
    AfterTerm,
    AwaitsSlash,
    AwaitsDivisor
  };

  static bool isTwo(const Token& token) { return token.type == Type::Number && token.value == 2; }

  void readStartOfTerm(const Token& token) {
    using enum State;
    if (token.type == Type::Sign && state_ != AfterNumber && state_ != AfterTimes) {
      factor_ *= token.value;
      state_ = AfterSign;
    } else if (token.type == Type::Number && (state_ == Empty || state_ == AfterSign)) {
      factor_ *= token.value;
      state_ = AfterNumber;
    } else if (token.type == Type::Times && state_ == AfterNumber) {
      state_ = AfterTimes;
    } else if (token.type == Type::Name && state_ != AfterTerm) {
      first_ = columnOf(token);
      state_ = AfterFirst;
    } else if (token.type == Type::Close && (state_ == Empty || state_ == AfterTerm)) {
      closedAt_ = diagnostics_.line;
      state_ = AwaitsSlash;
    } else {
      refuse(token,
             state_ == AfterTerm ? "+, - or ] after a quadratic term" : "a square or a product of variables");
    }
  }

  int32_t columnOf(const Token& name) { return problem_.addColumn(HashedName(name.text)).first; }

  void addTerm(int32_t second) {
    quadratic_.add(first_, second, sign_ * std::exchange(factor_, 1));
    state_ = State::AfterTerm;
  }

  [[noreturn]] void refuse(const Token& token, std::string_view expected) const {
    refuseToken(token, expected, diagnostics_);
  }

  [[noreturn]] void refuseDivisor() const {
    throw InputError(closedAt_,
                     "expected \"/ 2\" after the objective's \"]\", since programs disagree on whether terms "
                     "without it are halved; write x^2 as [ 2 x^2 ] / 2");
  }

  ProblemBuilder& problem_;
  Diagnostics& diagnostics_;
  QuadraticBuilder quadratic_;
  State state_ = State::Closed;
  /// Of the brackets, and of the term.
  double sign_ = 1, factor_ = 1;
  int32_t first_ = 0;
  int64_t openedAt_ = 0, closedAt_ = 0;
};

}  // namespace incumbent::lp_format
