// Each file of this folder adds its classes to the addon's exports. core/addon.ts holds their types.
#pragma once

#include <napi.h>

#include "runtime/resources.h"

namespace incumbent {

void exportMpsReader(Napi::Object exports);
void exportResources(Napi::Object exports);

/// The handle inside a JavaScript `Resources`.
const Resources& resourcesOf(Napi::Value value);

}  // namespace incumbent
