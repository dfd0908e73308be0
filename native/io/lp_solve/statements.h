#pragma once

#include "io/lp/headers.h"
#include "io/lp/row_labels.h"
#include "io/lp/terms.h"
#include "io/lp_solve/columns.h"
#include "io/lp_solve/sets.h"

namespace incumbent::lp_solve {

using lp_format::Limits;
using lp_format::Relation;
using lp_format::Section;

inline std::optional<bool> meansMaximize(std::string_view word) {
  const std::optional<lp_format::Header> header = lp_format::headerOf(word);
  if (!header || (header->section != Section::Maximize && header->section != Section::Minimize)) return {};
  return header->section == Section::Maximize;
}

inline Relation takeRelation(Lexer& lexer, const Diagnostics& diagnostics) {
  if (!lexer.isAt(Type::Relation)) refuseToken(lexer.token(), "a term, or <=, >= or =", diagnostics);
  const Relation relation = lexer.token().relation;
  lexer.advance();
  return relation;
}

inline void requireEnd(const Lexer& lexer, const Diagnostics& diagnostics) {
  if (!lexer.isAt(Type::End)) refuseToken(lexer.token(), "\";\" to end the statement", diagnostics);
}

/// The grammar: the objective, `[sense:] sum`, then constraints, `[label:] sum relation sum [relation sum]`
/// or `label: relation sum`, then declarations.
class Statements {
 public:
  Statements(ProblemBuilder& problem, LogicBuilder& logic, Diagnostics& diagnostics)
      : problem_(problem), logic_(logic), diagnostics_(diagnostics) {}

  void read(Lexer& lexer) {
    if (part_ == Part::Objective) {
      readObjective(lexer);
      part_ = Part::Constraints;
    } else if (const std::optional<Declaration> declaration = declarationAt(lexer)) {
      readDeclaration(*declaration, lexer);
    } else if (part_ == Part::Sets) {
      if (!lexer.isAt(Type::End)) sets_.read(lexer, setOrder_);
    } else if (!lexer.isAt(Type::End)) {
      if (part_ == Part::Declarations)
        diagnostics_.fail("constraints must come before int, bin, free and sec");
      readConstraint(lexer);
    }
    terms_.clear();
  }

  void finish() {
    labels_.finish();
    columns_.finish();
    logic_.finish();
  }

  bool hasObjective() const { return part_ != Part::Objective; }

 private:
  enum class Part { Objective, Constraints, Declarations, Sets };
  /// What a sum holds besides its terms, and how many terms were written.
  struct Sum {
    double constant = 0;
    size_t terms = 0;
    bool isEmpty = true;
  };

  void readDeclaration(Declaration declaration, Lexer& lexer) {
    part_ = declaration >= Sos ? Part::Sets : Part::Declarations;
    if (part_ == Part::Declarations) return columns_.readDeclaration(declaration, lexer);
    setOrder_ = declaration == Sos1 ? 1 : declaration == Sos2 ? 2 : 0;
    lexer.advance();
    if (!lexer.isAt(Type::End)) sets_.read(lexer, setOrder_);
  }

  /// Signs may repeat, and + may be left out. The terms are multiplied by `sign`, and the constant is not.
  Sum readSum(Lexer& lexer, double sign) {
    for (Sum sum;; sum.isEmpty = false) {
      const bool hasSign = lexer.isAt(Type::Sign);
      double factor = 1;
      for (; lexer.isAt(Type::Sign); lexer.advance()) factor *= lexer.token().value;
      if (lexer.isAt(Type::Number)) {
        factor *= lexer.token().value;
        lexer.advance();
        if (lexer.isAt(Type::Times)) {
          lexer.advance();
          if (!lexer.isAt(Type::Name)) refuseToken(lexer.token(), "a variable after \"*\"", diagnostics_);
        } else if (!lexer.isAt(Type::Name)) {
          sum.constant += factor;
          if (std::isnan(sum.constant)) diagnostics_.fail("infinite constants cancel each other");
          continue;
        }
      } else if (!lexer.isAt(Type::Name)) {
        if (hasSign) refuseToken(lexer.token(), "a term", diagnostics_);
        return sum;
      }
      const Token name = lexer.token();
      const char next = lexer.peek();
      if (next == ':' || (next != ';' && declarationAt(lexer))) {
        refuseToken(name, "\";\" to end the statement", diagnostics_);
      }
      if (next == '*') {
        diagnostics_.fail(
            "lp_solve's format has no quadratic terms (\"*\" after a variable); a coefficient comes first");
      }
      terms_.add(name.text, sign * factor);
      ++sum.terms;
      lexer.advance();
    }
  }

  Sum readSide(Lexer& lexer, double sign) {
    const Sum sum = readSum(lexer, sign);
    if (sum.isEmpty) refuseToken(lexer.token(), "a term", diagnostics_);
    if (sum.terms > 0 && std::isinf(sum.constant)) diagnostics_.fail("the row's constant is infinite");
    return sum;
  }

  void readObjective(Lexer& lexer) {
    const int64_t line = diagnostics_.line;
    const Token first = lexer.token();
    const std::optional<bool> maximize = meansMaximize(first.text);
    if (lexer.takeLabel().empty() == maximize.has_value()) {
      diagnostics_.line = line;
      refuseToken(first, "\"max:\" or \"min:\" to start a file in lp_solve's format", diagnostics_);
    }
    const Sum sum = readSum(lexer, 1);
    requireEnd(lexer, diagnostics_);
    if (std::isinf(sum.constant)) diagnostics_.fail("the objective's constant is infinite");
    if (!maximize && sum.terms > 0) {
      diagnostics_.warn("missing senses", {line, "without \"max:\" or \"min:\" the objective is maximized"});
    }
    problem_.maximize = maximize.value_or(true);
    problem_.offset = sum.constant;
    for (const auto [column, value] : terms_.list()) problem_.objective[column] = value;
  }

  void readConstraint(Lexer& lexer) {
    const std::string_view label = lexer.takeLabel();
    if (!label.empty() && lexer.isAt(Type::Relation)) return readRange(label, lexer);
    const int32_t earlierColumns = problem_.columnNames.size();
    const Sum left = readSide(lexer, 1);
    const Relation relation = takeRelation(lexer, diagnostics_);
    // The variables go to the left, unless they are all on the right.
    const Sum right = readSide(lexer, left.terms > 0 ? -1 : 1);
    const auto less = [&](double limit, const Sum& body) {
      return std::isinf(asLimit(limit)) ? limit : limit - body.constant;
    };
    Limits limits;
    if (left.terms > 0) {
      limits.addRight(relation, less(right.constant, left), diagnostics_);
    } else {
      limits.addLeft(less(left.constant, right), relation, diagnostics_);
      if (lexer.isAt(Type::Relation)) {
        const Relation second = takeRelation(lexer, diagnostics_);
        const Sum last = readSide(lexer, 1);
        if (last.terms > 0) diagnostics_.fail("with two relations, the variables must all be between them");
        limits.addRight(second, less(last.constant, right), diagnostics_);
      }
    }
    requireEnd(lexer, diagnostics_);
    if (!label.empty() || left.terms + right.terms != 1 || terms_.list()[0].value == 0) {
      return addRow(label, limits);
    }
    addBound(limits, problem_.columnNames.size() > earlierColumns);
  }

  /// `label: <= 6` gives an earlier row its other limit.
  void readRange(std::string_view label, Lexer& lexer) {
    const int32_t row = problem_.rowNames.find(label);
    if (row == NameTable::kMissing) diagnostics_.fail("no row above has the label " + quote(label));
    const Relation relation = takeRelation(lexer, diagnostics_);
    const Sum sum = readSide(lexer, 1);
    if (sum.terms > 0) diagnostics_.fail("a range takes a number, and no variable");
    requireEnd(lexer, diagnostics_);
    Limits limits;
    limits.addRight(relation, sum.constant, diagnostics_);
    double &lower = problem_.rowLower[row], &upper = problem_.rowUpper[row];
    if ((limits.lower && lower != -kUnlimited) || (limits.upper && upper != kUnlimited)) {
      diagnostics_.fail("row " + quote(label) + " already has a limit on this side");
    }
    lower = limits.lower.value_or(lower) + 0.0;
    upper = limits.upper.value_or(upper) + 0.0;
  }

  void addBound(const Limits& limits, bool isNew) {
    const auto [column, value] = terms_.list()[0];
    const std::string_view name = problem_.columnNames[column];
    if (isNew && problem_.rowNames.find(name) != NameTable::kMissing) {
      diagnostics_.fail(quote(name) + " is a row, not a variable; a range has a colon after the row's label");
    }
    Limits bounds;
    if (limits.lower) (value > 0 ? bounds.lower : bounds.upper) = asLimit(*limits.lower / value);
    if (limits.upper) (value > 0 ? bounds.upper : bounds.lower) = asLimit(*limits.upper / value);
    bounds.check(diagnostics_);
    columns_.addBound(column, bounds);
  }

  void addRow(std::string_view label, const Limits& limits) {
    const int32_t row = labels_.addRow(label);
    problem_.rowLower[row] = limits.lower.value_or(-kUnlimited) + 0.0;
    problem_.rowUpper[row] = limits.upper.value_or(kUnlimited) + 0.0;
    for (const auto [column, value] : terms_.list()) problem_.addEntry({row, column, value});
  }

  ProblemBuilder& problem_;
  LogicBuilder& logic_;
  Diagnostics& diagnostics_;
  lp_format::Terms terms_{problem_, diagnostics_};
  lp_format::RowLabels labels_{problem_, 'R'};
  Columns columns_{problem_, logic_, diagnostics_};
  Sets sets_{problem_.columnNames, logic_, diagnostics_};
  int setOrder_ = 0;
  Part part_ = Part::Objective;
};

}  // namespace incumbent::lp_solve
