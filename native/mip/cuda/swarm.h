#pragma once

#include "mip/walk/tight_walk.h"

namespace incumbent::mip {

/// The arrays of all walkers, one after another.
struct Swarm {
  ModelView model;
  WalkerMemory memory;
  WalkState* states;
  const Orders* orders;
  const Budget* budget;
  const double* sharedPoint;
  uint32_t* bitmaps;  ///< Null if they fit in shared memory.
};

/// One walker's batch. The two forms differ in whether they first carry out the orders to restart.
template <bool kRestarts, class Group>
HOST_DEVICE void walkInSwarm(Group& group, const Swarm& swarm, size_t walker) {
  const ModelView& model = swarm.model;
  const WalkerMemory memory{swarm.memory.rows + walker * model.rows,
                            swarm.memory.columns + walker * model.columns,
                            swarm.memory.best + walker * model.columns};
  const Orders orders = swarm.orders[walker];
  WalkState state = swarm.states[walker];
  TightWalk<Group> walk(group, model, memory, orders, state);
  if (kRestarts && orders.origin == Origin::kRefresh) {
    walk.refresh();
  } else if (kRestarts && orders.origin != Origin::kStay) {
    walk.restart(orders.origin == Origin::kZero ? nullptr : swarm.sharedPoint, orders.shake);
  }
  walk.fillSets();
  walk.run(*swarm.budget);
  if (group.leads()) swarm.states[walker] = state;
}

}  // namespace incumbent::mip
