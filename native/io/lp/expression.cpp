#include "io/lp/expression.h"

#include <cmath>

#include "io/text.h"

namespace incumbent::lp_format {

void Expression::read(const Token& token) {
  using Kind = Token::Kind;
  using enum State;
  if (token.kind == Kind::Sign && state_ != AfterTimes) {
    if (state_ != AfterSign) close();
    factor_ *= token.value;
    state_ = AfterSign;
  } else if (token.kind == Kind::Number && (state_ == Empty || state_ == AfterSign)) {
    factor_ *= token.value;
    state_ = AfterNumber;
  } else if (token.kind == Kind::Times && state_ == AfterNumber) {
    state_ = AfterTimes;
  } else if (token.kind == Kind::Name && state_ != AfterTerm) {
    addTerm(token.text);
  } else if (token.kind == Kind::Times && state_ == AfterTerm) {
    diagnostics_.fail(
        "quadratic terms (\"*\" after a variable) are not supported; a coefficient comes first");
  } else {
    const bool hasOperand = state_ == AfterNumber || state_ == AfterTerm;
    refuseToken(token, hasOperand ? "+ or - before the next term" : "a term", diagnostics_);
  }
}

void Expression::addTerm(std::string_view name) {
  const auto [column, isNew] = problem_.addColumn(HashedName(name));
  if (isNew && std::ranges::count(name, '(') != std::ranges::count(name, ')')) {
    diagnostics_.warn("unpaired parentheses",
                      quote(name) + " is read as a variable's name, since parentheses do not group terms");
  }
  while (places_.size() <= static_cast<size_t>(column)) places_.push(0);
  uint32_t place = places_[column] - earlierTerms_;
  if (place >= terms_.size() || terms_[place].column != column) {
    place = static_cast<uint32_t>(terms_.size());
    places_[column] = earlierTerms_ + place;
    terms_.push_back({column, 0});
  }
  terms_[place].value += std::exchange(factor_, 1);
  if (!std::isfinite(terms_[place].value)) {
    diagnostics_.fail("variable " + quote(name) + " has an infinite coefficient");
  }
  state_ = State::AfterTerm;
}

void Expression::close() {
  if (awaitsOperand()) diagnostics_.fail("a term is missing after the last sign");
  if (state_ != State::AfterNumber) return;
  constant_ += std::exchange(factor_, 1);
  if (std::isnan(constant_)) diagnostics_.fail("infinite constants cancel each other");
  state_ = State::AfterTerm;
}

void Expression::clear() {
  state_ = State::Empty;
  constant_ = 0;
  earlierTerms_ += static_cast<uint32_t>(terms_.size());
  terms_.clear();
}

}  // namespace incumbent::lp_format
