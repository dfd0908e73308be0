#pragma once

#include <vector>

namespace incumbent::mip {

/// A set of small integers with constant-time change and sampling.
class IndexSet {
 public:
  explicit IndexSet(int universe) : position_(universe, -1) { members_.reserve(universe); }

  int size() const { return static_cast<int>(members_.size()); }
  int at(int rank) const { return members_[rank]; }

  void set(int index, bool member) {
    const int position = position_[index];
    if (member == (position >= 0)) return;
    if (member) {
      position_[index] = size();
      members_.push_back(index);
    } else {
      position_[members_[position] = members_.back()] = position;
      position_[index] = -1;
      members_.pop_back();
    }
  }

  template <class Body>
  void forEach(const Body& body) const {
    for (const int member : members_) body(member);
  }

 private:
  std::vector<int> members_, position_;
};

}  // namespace incumbent::mip
