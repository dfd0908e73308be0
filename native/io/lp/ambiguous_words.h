#pragma once

#include <optional>
#include <vector>

#include "io/lp/lexer.h"
#include "io/problem_builder.h"
#include "io/text.h"
#include "runtime/errors.h"

namespace incumbent::lp_format {

struct Sum {
  std::vector<std::string_view> variables;
  bool endsInVariable = false;
};

inline bool isInParentheses(std::string_view word) { return word.starts_with('(') && word.ends_with(')'); }

/// The word as an expression. It has no variables if it is none.
inline Sum asSum(std::string_view word) {
  if (isInParentheses(word)) word = word.substr(1, word.size() - 2);
  const Diagnostics unused;
  Lexer lexer(word, Spacing::Optional, Brackets::Outside, unused);
  Sum sum;
  try {
    for (Token token = lexer.next(); token.type != Token::Type::End; token = lexer.next()) {
      if (token.type == Token::Type::Open || token.type == Token::Type::Power) return {};
      if (token.type == Token::Type::Colon) sum.variables.clear();
      sum.endsInVariable = token.type == Token::Type::Name;
      if (sum.endsInVariable) sum.variables.push_back(token.text);
    }
  } catch (const InputError&) {
    return {};
  }
  return sum;
}

/// Words such as `a-b`, which are one name to some programs and a sum to a person. Each is read as the file's
/// `Spacing` says, and this checks that the rest of the file bears that reading out.
class AmbiguousWords {
 public:
  AmbiguousWords(const ProblemBuilder& problem, Diagnostics& diagnostics)
      : problem_(problem), diagnostics_(diagnostics) {}

  /// Call for each name, before it becomes a column, with `Lexer::ambiguousWord`. A name is `declared` in a
  /// bound or a list of integers, where no sum can stand.
  void see(std::string_view name, std::string_view word, bool declared) {
    if (!word.empty() || words_.size() > 0) record(name, word, declared);
  }

  /// For a file whose words were read as sums.
  void checkSums(bool lacksBlanks) {
    const auto isAlone = [&](std::string_view name) { return standsAlone(name); };
    std::vector<int32_t> unproven;
    for (int32_t id = 0; id < words_.size(); ++id) {
      const bool isProven = std::ranges::all_of(asSum(words_[id]).variables, isAlone);
      if (words_[id].starts_with('(')) {
        if (!isInParentheses(words_[id]) || !standsAlone(words_[id].substr(1, words_[id].size() - 2)))
          continue;
        diagnostics_.line = uses_[id].line;
        refuseParenthesis(words_[id], diagnostics_);
      }
      // Whoever subtracts without blanks once does so throughout.
      lacksBlanks |= isProven;
      if (!isProven) unproven.push_back(id);
    }
    if (lacksBlanks) return;
    for (const int32_t id : unproven) {
      if (std::ranges::none_of(asSum(words_[id]).variables, isAlone)) {
        throw InputError(uses_[id].line, describeAmbiguity(id));
      }
      diagnostics_.warn("doubtful hyphens",
                        {uses_[id].line, describeAmbiguity(id) + ". It is read as a subtraction"});
    }
  }

  /// For a file whose words were read as names.
  void checkNames(bool trustsDeclarations) const {
    for (int32_t id = 0; id < words_.size(); ++id) {
      if (trustsDeclarations && uses_[id].declared) continue;
      const Sum sum = asSum(words_[id]);
      const auto isAnother = [&](std::string_view name) {
        return name != words_[id] && problem_.columnNames.find(name) != NameTable::kMissing;
      };
      if (!sum.endsInVariable || !std::ranges::all_of(sum.variables, isAnother)) continue;
      if (!uses_[id].declared) throw InputError(uses_[id].line, describeAmbiguity(id));
      throw InputError(uses_[id].line, quote(words_[id]) +
                                           " could mean either one variable or a subtraction, which has no "
                                           "place in a bound or a list; rename it, or write a row");
    }
  }

 private:
  struct Use {
    int64_t line;
    bool declared;
  };

  void record(std::string_view name, std::string_view word, bool declared) {
    if (word.empty()) return void(laterNames_.insert(name));
    if (words_.size() == 0) earlierColumns_ = problem_.columnNames.size();
    problem_.checkRoom(words_.size(), "names with signs");
    const auto [id, isNew] = words_.insert(word);
    if (isNew) uses_.push_back({diagnostics_.line, false});
    uses_[id].declared |= declared;
  }

  bool standsAlone(std::string_view name) const {
    const int32_t column = problem_.columnNames.find(name);
    if (column == NameTable::kMissing) return false;
    return column < earlierColumns_ || laterNames_.find(name) != NameTable::kMissing;
  }

  std::string describeAmbiguity(int32_t word) const {
    const bool isSubtraction = words_[word].find('-') != std::string_view::npos;
    return quote(words_[word]) + " could mean either one variable or " +
           (isSubtraction ? "a subtraction" : "an expression") +
           "; put blanks round its signs, or give the variable a bound in the Bounds section";
  }

  const ProblemBuilder& problem_;
  Diagnostics& diagnostics_;
  NameTable words_;
  std::vector<Use> uses_;
  /// The names outside such words: this many columns from before the first word, and those seen since.
  int32_t earlierColumns_ = 0;
  NameTable laterNames_;
};

}  // namespace incumbent::lp_format
