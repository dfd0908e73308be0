#include "factor/structure.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "factor/tuning.h"

namespace incumbent::factor {
namespace {

/// Items in groups, each in the order in which they were listed.
template <class Item>
struct Groups {
  /// `list(add)` calls `add(group, item)` for each. It is called twice.
  template <class List>
  Groups(size_t groups, const List& list) : start(groups + 2) {
    list([&](int group, const Item&) { ++start[group + 2]; });
    std::partial_sum(start.begin(), start.end(), start.begin());
    items.resize(start.back());
    list([&](int group, const Item& item) { items[start[group + 1]++] = item; });
  }
  std::span<const Item> operator[](int group) const {
    return {items.data() + start[group], start[group + 1] - start[group]};
  }

  std::vector<size_t> start;
  std::vector<Item> items;
};

std::vector<int> inverseOf(const std::vector<int>& order) {
  std::vector<int> pivotOf(order.size());
  for (int pivot = 0; pivot < std::ssize(order); ++pivot) pivotOf[order[pivot]] = pivot;
  return pivotOf;
}

/// Calls `visit(row, column, k)` for each entry, with the pivots that it has in the lower triangle.
template <class Visit>
void forEntries(const CsrView& lower, const std::vector<int>& pivotOf, const Visit& visit) {
  for (int i = 0; i < lower.rows(); ++i) {
    for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
      const auto [column, row] = std::minmax(pivotOf[i], pivotOf[lower.index[k]]);
      visit(row, column, k);
    }
  }
}

/// By pivot: its parent, or the number of pivots for a root; and the entries below its diagonal.
struct EliminationTree {
  std::vector<int> parent, length;
};

/// A row of L is the union of the paths from its entries in the matrix up to itself.
std::optional<EliminationTree> treeOf(const CsrView& lower, const std::vector<int>& order, Cost most,
                                      const StopFlag& stop) {
  const int size = lower.rows();
  const std::vector<int> pivotOf = inverseOf(order);
  const Groups<int> rows(size, [&](const auto& add) {
    forEntries(lower, pivotOf, [&](int row, int column, int) { add(row, column); });
  });
  EliminationTree tree{std::vector(size, size), std::vector(size, 0)};
  std::vector<int> lastRow(size);
  Cost cost;
  for (int row = 0; row < size; ++row) {
    if (row % 64 == 0) stop.throwIfRequested();
    lastRow[row] = row;
    int64_t work = 0, entries = 0;
    for (int j : rows[row]) {
      for (; std::exchange(lastRow[j], row) != row; j = tree.parent[j]) {
        tree.parent[j] = std::min(tree.parent[j], row);
        work += ++tree.length[j], ++entries;
      }
    }
    cost.work += work, cost.entries += entries;
    if (cost.exceeds(most)) return std::nullopt;
  }
  return tree;
}

/// Renumbers the pivots so that each subtree is a run, and the longest child comes just before its parent.
void postorder(EliminationTree& tree, std::vector<int>& order) {
  const int size = static_cast<int>(order.size());
  std::vector<int> descendants(size + 1, 1), longest(size + 1, -1), place(size + 1, size),
      end(size + 1, size);
  for (int j = 0; j < size; ++j) {
    const int parent = tree.parent[j];
    descendants[parent] += descendants[j];
    if (longest[parent] < 0 || tree.length[j] >= tree.length[longest[parent]]) longest[parent] = j;
  }
  for (int j = size; j >= 0; --j) {
    if (j < size && longest[tree.parent[j]] != j) {
      place[j] = end[tree.parent[j]] - 1;
      end[tree.parent[j]] -= descendants[j];
    }
    if (longest[j] < 0) continue;
    place[longest[j]] = place[j] - 1;
    end[j] = place[j] - descendants[longest[j]];
  }
  const EliminationTree old = tree;
  const std::vector<int> oldOrder = order;
  for (int j = 0; j < size; ++j) {
    order[place[j]] = oldOrder[j];
    tree.parent[place[j]] = place[old.parent[j]], tree.length[place[j]] = old.length[j];
  }
}

/// Cuts each chain of the tree where one more column would add too many zeros.
void cutIntoPanels(const EliminationTree& tree, Structure& structure) {
  const int size = static_cast<int>(tree.parent.size());
  size_t rows = 0;
  for (int first = 0, last = 0; first < size; first = ++last) {
    for (double zeros = 0; last + 1 < size && tree.parent[last] == last + 1; ++last) {
      const double width = last - first + 1, added = width * (tree.length[last + 1] + 1 - tree.length[last]);
      const double entries = (width + 1) * (tree.length[last + 1] + width / 2);
      zeros += added;
      if (width == tuning::kWidestPanel ||
          (added > 0 && zeros > tuning::kFewZeros + tuning::kZeroShare * entries))
        break;
    }
    const int width = last - first + 1, height = width + tree.length[last];
    structure.panels.push_back({first, width, height, rows, structure.values, 0.5 * height * width * width});
    rows += height, structure.values += size_t(width) * height;
  }
  structure.rows.resize(rows);
}

/// A panel has the rows of its own entries, and those of its children.
void findRows(const CsrView& lower, const std::vector<int>& panelOf, const std::vector<int>& parentOf,
              Structure& structure, const StopFlag& stop) {
  struct Entry {
    int row, column, k;
  };
  const int count = static_cast<int>(structure.panels.size());
  const std::vector<int> pivotOf = inverseOf(structure.order);
  const Groups<Entry> entries(count, [&](const auto& add) {
    forEntries(lower, pivotOf, [&](int row, int column, int k) {
      add(panelOf[column], Entry{row, column, k});
    });
  });
  const Groups<int> children(count + 1, [&](const auto& add) {
    for (int at = 0; at < count; ++at) add(parentOf[at], at);
  });
  structure.places.resize(lower.index.size());
  std::vector<int> lastPanel(pivotOf.size(), -1), position(pivotOf.size());
  for (int at = 0; at < count; ++at) {
    if (at % 64 == 0) stop.throwIfRequested();
    const Panel& panel = structure.panels[at];
    int *const rows = structure.rows.data() + panel.rowsAt, *end = rows;
    const auto take = [&](int row) {
      if (std::exchange(lastPanel[row], at) != at) *end++ = row;
    };
    for (int j = 0; j < panel.width; ++j) take(panel.first + j);
    for (const int child : children[at]) {
      const Panel& below = structure.panels[child];
      for (const int row : structure.rowsOf(below).subspan(below.width)) take(row);
    }
    for (const Entry& entry : entries[at]) take(entry.row);
    if (!std::is_sorted(rows, end)) std::sort(rows, end);
    for (int i = 0; i < panel.height; ++i) position[rows[i]] = i;
    for (const auto [row, column, k] : entries[at])
      structure.places[k] = panel.valuesAt + size_t(column - panel.first) * panel.height + position[row];
  }
}

void findUpdates(const std::vector<int>& panelOf, Structure& structure) {
  std::vector<Panel>& panels = structure.panels;
  Groups<Update> updates(panels.size(), [&](const auto& add) {
    for (int source = 0; source < std::ssize(panels); ++source) {
      const std::span<const int> rows = structure.rowsOf(panels[source]);
      for (int offset = panels[source].width, end = offset; offset < std::ssize(rows); offset = end) {
        while (end < std::ssize(rows) && panelOf[rows[end]] == panelOf[rows[offset]]) ++end;
        add(panelOf[rows[offset]], Update{source, offset, end - offset});
      }
    }
  });
  for (int at = 0; at < std::ssize(panels); ++at) {
    // Each result is also scattered, which costs as much as a few multiplications.
    for (const auto [source, offset, count] : updates[at])
      panels[at].work += double(panels[source].height - offset) * count * (panels[source].width + 4);
    structure.cost.work += panels[at].work;
  }
  structure.cost.entries = double(structure.values);
  structure.updates = std::move(updates.items), structure.updatesAt = std::move(updates.start);
}

void findSubtrees(const std::vector<int>& parentOf, Structure& structure) {
  const int count = static_cast<int>(structure.panels.size());
  const double most = std::max(tuning::kLeastTaskWork, tuning::kSubtreeShare * structure.cost.work);
  std::vector<double> work(count + 1);
  for (int at = 0; at < count; ++at) work[parentOf[at]] += work[at] += structure.panels[at].work;
  double inRun = 0;
  for (int at = 0, first = 0; at < count; ++at) {
    if (work[at] > most) {
      structure.top.push_back(at);
      first = at + 1;
    } else if (parentOf[at] == count || work[parentOf[at]] > most) {
      auto& subtrees = structure.subtrees;
      if (subtrees.empty() || subtrees.back().second != first || inRun + work[at] > most)
        subtrees.emplace_back(first, first), inRun = 0;
      subtrees.back().second = first = at + 1;
      inRun += work[at];
    }
  }
}

}  // namespace

std::optional<Structure> analyse(const CsrView& lower, Cost most, const StopFlag& stop) {
  std::optional<std::vector<int>> order = minimumDegreeOrder(lower, most, stop);
  std::optional<EliminationTree> tree = order ? treeOf(lower, *order, most, stop) : std::nullopt;
  if (!tree) return std::nullopt;
  postorder(*tree, *order);
  stop.throwIfRequested();
  Structure structure;
  structure.order = std::move(*order);
  cutIntoPanels(*tree, structure);

  const int count = static_cast<int>(structure.panels.size());
  std::vector<int> panelOf(lower.rows() + 1, count), parentOf;
  for (int at = 0; at < count; ++at)
    std::fill_n(panelOf.begin() + structure.panels[at].first, structure.panels[at].width, at);
  for (const Panel& panel : structure.panels)
    parentOf.push_back(panelOf[tree->parent[panel.first + panel.width - 1]]);
  findRows(lower, panelOf, parentOf, structure, stop);
  stop.throwIfRequested();
  findUpdates(panelOf, structure);
  findSubtrees(parentOf, structure);
  return structure;
}

}  // namespace incumbent::factor
