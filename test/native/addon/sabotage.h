// Does to a card what another part of the process might. test/stand-in/sabotage.ts describes the exports.
#pragma once

#include <napi.h>

Napi::Object exportSabotage(Napi::Env env, Napi::Object exports);
