// Approximate minimum degree (Amestoy, Davis and Duff, 1996). An eliminated pivot becomes an element, which
// stands for the clique of its neighbours, so the graph never grows. Variables with the same neighbours are
// merged, and the one that is left has the weight of all.
#include "factor/ordering.h"

#include <algorithm>
#include <utility>

#include "factor/tuning.h"

namespace incumbent::factor {
namespace {

class MinimumDegree {
 public:
  explicit MinimumDegree(const CsrView& lower)
      : size_(lower.rows()), nodes_(size_), cliques_(size_), byDegree_(size_ + 1, -1), byHash_(size_, -1) {
    const auto forEdges = [&](const auto& visit) {
      for (int i = 0; i < size_; ++i) {
        for (int k = lower.start[i]; k < lower.start[i + 1]; ++k) {
          if (const int j = lower.index[k]; j != i) visit(nodes_[i], j), visit(nodes_[j], i);
        }
      }
    };
    forEdges([](Node& from, int) { ++from.degree; });
    setDenseAside();
    size_t edges = 0;
    for (int i = 0; i < size_; ++i) {
      nodes_[i].lastMerged = i, nodes_[i].begin = edges;
      edges += nodes_[i].weight * nodes_[i].degree;
    }
    lists_.resize(edges);
    forEdges([&](Node& from, int to) {
      if (from.weight && nodes_[to].weight) lists_[from.begin + from.length++] = to;
    });
    left_ = size_ - static_cast<int>(dense_.size());
    for (int i = 0; i < size_; ++i) {
      if (nodes_[i].weight) enlist(i, nodes_[i].length);
    }
  }

  std::optional<std::vector<int>> run(Cost most, const StopFlag& stop) {
    Cost cost;
    for (int pivots = 0; left_ > 0; ++pivots) {
      if (pivots % 64 == 0) stop.throwIfRequested();
      while (byDegree_[leastDegree_] < 0) ++leastDegree_;
      const int pivot = byDegree_[leastDegree_], before = left_;
      eliminate(pivot);
      const double width = nodes_[pivot].degree;
      for (int at = 0; at < before - left_; ++at) cost.addColumn(width + at);
      // Few of the pivots to come will have a smaller degree, which shows a hopeless graph early.
      const double sparse = std::max(0.0, left_ - width) / 2;
      const Cost least{cost.work + (width / 3 + sparse) * width * width / 2,
                       cost.entries + (width / 2 + sparse) * width};
      if (least.exceeds(most) || tuning::kWorkPerScan * scans_ > most.work) return std::nullopt;
    }
    order_.insert(order_.end(), dense_.rbegin(), dense_.rend());
    return std::move(order_);
  }

 private:
  /// A variable, until it is a pivot, and then an element.
  struct Node {
    /// A variable's list in `lists_`: its elements, and then its other neighbours.
    size_t begin = 0;
    int length = 0, elements = 0;
    int weight = 1;  ///< Zero once it is no variable.
    /// A bound on the weight of a variable's neighbours; the weight of an element's clique, or -1 once
    /// another has absorbed it.
    int degree = 0;
    /// The last pivot that reached it, and then the weight of an element's clique outside the pivot's.
    int reachedBy = -1, outside = 0;
    int next = -1,
        previous = -1;  ///< Among those of one degree. While it is unlisted: of one hash, and the hash.
    int nextMerged = -1, lastMerged = -1;
    int comparedWith = -1;
  };

  /// A variable's list is read at each of its neighbours' pivots, so the square of a high degree is felt.
  void setDenseAside() {
    double edges = 0, scans = 0;
    for (const Node& node : nodes_) edges += node.degree, scans += double(node.degree) * node.degree;
    const double surely = 16 + tuning::kDenseDegree * std::sqrt(size_);
    for (int i = 0; i < size_; ++i) {
      if (nodes_[i].degree > std::min(surely, tuning::kHighDegree * edges / size_)) dense_.push_back(i);
    }
    std::ranges::stable_sort(dense_, std::greater(), [&](int i) { return nodes_[i].degree; });
    size_t count = 0;
    for (; count < dense_.size(); ++count) {
      Node& node = nodes_[dense_[count]];
      const bool isFelt =
          scans > tuning::kFewScans + tuning::kScansPerEdge * edges && count < 2 * std::sqrt(edges);
      if (node.degree <= surely && !isFelt) break;
      node.weight = 0, scans -= double(node.degree) * node.degree;
    }
    dense_.resize(count);
  }

  std::span<int> listOf(const Node& node) { return {lists_.data() + node.begin, size_t(node.length)}; }

  void enlist(int i, int degree) {
    Node& node = nodes_[i];
    node.degree = degree, node.previous = -1, node.next = std::exchange(byDegree_[degree], i);
    if (node.next >= 0) nodes_[node.next].previous = i;
    leastDegree_ = std::min(leastDegree_, degree);
  }

  void unlist(const Node& node) {
    (node.previous >= 0 ? nodes_[node.previous].next : byDegree_[node.degree]) = node.next;
    if (node.next >= 0) nodes_[node.next].previous = node.previous;
  }

  void absorb(int element) {
    nodes_[element].degree = -1;
    std::vector<int>().swap(cliques_[element]);
  }

  void appendToOrder(int i) {
    left_ -= std::exchange(nodes_[i].weight, 0);
    for (; i >= 0; i = nodes_[i].nextMerged) order_.push_back(i);
  }

  void eliminate(int pivot) {
    unlist(nodes_[pivot]);
    appendToOrder(pivot);
    gatherClique(pivot);
    measureElements(pivot);
    for (const int i : clique_) updateList(i, pivot);
    for (const int i : clique_) {
      if (nodes_[i].weight) mergeAlike(std::exchange(byHash_[nodes_[i].previous], -1));
    }
    std::erase_if(clique_, [&](int i) { return nodes_[i].weight == 0; });
    int width = 0;
    for (const int i : clique_) width += nodes_[i].weight;
    for (const int i : clique_) enlist(i, std::min(nodes_[i].degree + width, left_) - nodes_[i].weight);
    nodes_[pivot].degree = width;
    cliques_[pivot] = clique_;
  }

  void gatherClique(int pivot) {
    clique_.clear();
    const auto take = [&](std::span<const int> variables) {
      for (const int i : variables) {
        Node& node = nodes_[i];
        if (node.weight == 0 || std::exchange(node.reachedBy, pivot) == pivot) continue;
        unlist(node);
        clique_.push_back(i);
      }
    };
    const std::span<const int> list = listOf(nodes_[pivot]);
    for (const int element : list.first(nodes_[pivot].elements)) take(cliques_[element]), absorb(element);
    take(list.subspan(nodes_[pivot].elements));
  }

  void measureElements(int pivot) {
    for (const int i : clique_) {
      for (const int e : listOf(nodes_[i]).first(nodes_[i].elements)) {
        Node& element = nodes_[e];
        if (std::exchange(element.reachedBy, pivot) != pivot) element.outside = element.degree;
        element.outside -= nodes_[i].weight;
      }
    }
  }

  /// Puts the new element in place of all that it covers, and leaves the degree outside its clique.
  void updateList(int i, int pivot) {
    Node& node = nodes_[i];
    const std::span<int> list = listOf(node);
    scans_ += node.length;
    int kept = 0;
    int64_t degree = 0;
    unsigned hash = 0;
    for (const int e : list.first(node.elements)) {
      if (nodes_[e].outside == 0) absorb(e);
      if (nodes_[e].degree >= 0) list[kept++] = e, degree += nodes_[e].outside, hash += e;
    }
    const int elements = kept;
    for (const int j : list.subspan(node.elements)) {
      if (nodes_[j].weight && nodes_[j].reachedBy != pivot)
        list[kept++] = j, degree += nodes_[j].weight, hash += j;
    }
    // With no other neighbours, it can follow the pivot without any fill.
    if (kept == 0) return appendToOrder(i);
    // It has lost the pivot or an element of the pivot's, so there is room.
    list[kept] = list[elements];
    list[elements] = pivot;
    node.length = kept + 1, node.elements = elements + 1;
    node.degree = static_cast<int>(std::min<int64_t>(node.degree, degree));
    node.previous = static_cast<int>(hash % size_);
    node.next = std::exchange(byHash_[node.previous], i);
  }

  void mergeAlike(int first) {
    for (int i = first; i >= 0 && nodes_[i].next >= 0; i = nodes_[i].next) {
      Node& node = nodes_[i];
      if (node.weight == 0) continue;
      ++comparisons_;
      for (const int neighbour : listOf(node)) nodes_[neighbour].comparedWith = comparisons_;
      const auto isShared = [&](int neighbour) { return nodes_[neighbour].comparedWith == comparisons_; };
      for (int j = node.next; j >= 0; j = nodes_[j].next) {
        Node& other = nodes_[j];
        if (!other.weight || other.length != node.length || !std::ranges::all_of(listOf(other), isShared))
          continue;
        node.weight += std::exchange(other.weight, 0);
        nodes_[std::exchange(node.lastMerged, other.lastMerged)].nextMerged = j;
      }
    }
  }

  const int size_;
  std::vector<Node> nodes_;
  std::vector<std::vector<int>> cliques_;
  std::vector<int> byDegree_, byHash_, lists_, dense_, clique_, order_;
  int left_ = 0, leastDegree_ = 0, comparisons_ = 0;
  int64_t scans_ = 0;
};

}  // namespace

std::optional<std::vector<int>> minimumDegreeOrder(const CsrView& lower, Cost most, const StopFlag& stop) {
  return MinimumDegree(lower).run(most, stop);
}

}  // namespace incumbent::factor
