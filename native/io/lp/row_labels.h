#pragma once

#include <string>
#include <string_view>

#include "io/number.h"
#include "io/problem_builder.h"

namespace incumbent::lp_format {

/// Starts a made-up name until `finish`, and no label.
inline constexpr char kPlaceholder = ':';

/// Gives each row a name of its own, although labels may be missing or repeat.
class RowLabels {
 public:
  /// A row without a label is called `prefix` and its position.
  RowLabels(ProblemBuilder& problem, char prefix) : problem_(problem), prefix_(prefix) {}

  /// Adds a row without limits, and gives its number. The label may be empty, and starts with no colon.
  int32_t addRow(std::string_view label) {
    const auto add = [&](std::string_view name) {
      return problem_.addRow(HashedName(name), -kUnlimited, kUnlimited);
    };
    if (!label.empty()) {
      if (const auto [row, isNew] = add(label); isNew) return row;
    }
    hasPlaceholders_ = true;
    const std::string stem = label.empty() ? std::string(1, prefix_) : std::string(label) + '_';
    return add(kPlaceholder + stem + std::to_string(problem_.rowNames.size() + 1)).first;
  }

  /// For a message, before `finish`.
  std::string_view nameOf(int32_t row) const {
    const std::string_view name = problem_.rowNames[row];
    return name.substr(name[0] == kPlaceholder);
  }

  /// Settles the names, since only now is it known which ones the labels leave free.
  void finish() {
    if (!hasPlaceholders_) return;
    const NameTable& given = problem_.rowNames;
    NameTable names;
    for (int32_t row = 0; row < given.size(); ++row) {
      std::string name(given[row]);
      if (name[0] == kPlaceholder) {
        name.erase(0, 1);
        while (given.find(name) != NameTable::kMissing) name += '_';
      }
      names.insert(name);
    }
    problem_.rowNames = std::move(names);
  }

 private:
  ProblemBuilder& problem_;
  char prefix_;
  bool hasPlaceholders_ = false;
};

}  // namespace incumbent::lp_format
