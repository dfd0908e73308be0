// The algebra of breaks, and of durations with many windows. It needs a growing list, so only the CPU has it.
#pragma once

#include <vector>

#include "routing/constraints/duration.h"

namespace incumbent::routing {

/// Follows a route stop by stop. It keeps a segment for each choice of windows and of places for the breaks,
/// unless another choice is as good in every way.
class Timetable {
 public:
  void begin(const Model& model, const Vehicle& vehicle);
  /// False if no choice is left.
  bool visit(double drive, const Stop& stop);
  /// The least duration of the whole route, or infinity.
  double end(double drive) const;

  /// The calling thread's, whose memory is used again.
  static Timetable& local();

 private:
  struct Choice {
    TimeSegment segment;
    int breaks;  ///< How many have been taken.
  };

  void keep(const Choice& choice);

  const Model* model_ = nullptr;
  const Vehicle* vehicle_ = nullptr;
  std::vector<Choice> choices_, earlier_;
};

}  // namespace incumbent::routing
