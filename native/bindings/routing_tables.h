#pragma once

#include <napi.h>

#include <vector>

#include "routing/tables.h"

namespace incumbent {

/// Copies the `Tables` of solvers/routing/tables.ts, except for the matrices, which `held` then keeps alive.
routing::Tables routingTablesOf(Napi::Value value, std::vector<Napi::Reference<Napi::Value>>& held);

}  // namespace incumbent
