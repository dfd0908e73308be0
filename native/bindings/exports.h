// Each file of this folder adds its classes to the addon's exports. The module that uses one states its type.
#pragma once

#include <napi.h>

#include "runtime/resources.h"

namespace incumbent {

void exportCopy(Napi::Object exports);
void exportDirectEngine(Napi::Object exports);
void exportLinearChecker(Napi::Object exports);
void exportConvexitySession(Napi::Object exports);
void exportPdlpSession(Napi::Object exports);
void exportInteriorSession(Napi::Object exports);
void exportSimplexSession(Napi::Object exports);
void exportTreeSession(Napi::Object exports);
void exportDiveSession(Napi::Object exports);
void exportPresolveSession(Napi::Object exports);
void exportWalkSession(Napi::Object exports);
void exportRoutingSession(Napi::Object exports);
void exportReaders(Napi::Object exports);
void exportResources(Napi::Object exports);

/// The handle inside a JavaScript `Resources`.
const Resources& resourcesOf(Napi::Value value);

}  // namespace incumbent
