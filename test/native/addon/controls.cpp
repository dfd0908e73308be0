// The entry point of the addon on the stand-in: the product's exports, and what test/stand-in/addon.ts
// describes.
#include <napi.h>

#include <atomic>

#include "harness/script.h"
#include "large_allocations.h"
#include "sabotage.h"
#include "stand_in/model.h"

#pragma push_macro("NODE_API_MODULE")
#undef NODE_API_MODULE
#define NODE_API_MODULE(name, initialize)
#include "bindings/addon.cpp"
#pragma pop_macro("NODE_API_MODULE")

namespace {

std::atomic<long> untilFatal = 0;

void raiseWhenDue() {
  if (--untilFatal != 0) return;
  std::lock_guard lock(stand_in::model().mutex);
  stand_in::raise(cudaErrorIllegalAddress);
}

int numberIn(const Napi::CallbackInfo& info) { return info[0].As<Napi::Number>(); }

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  const auto add = [&](const char* name, auto body) {
    exports.Set(name, Napi::Function::New(env, [body](const Napi::CallbackInfo& info) {
                  return Napi::Value::From(info.Env(), body(info));
                }));
  };
  stand_in::install({{.memoryBytes = 64 << 20}});
  script::before(script::kAnyCall, raiseWhenDue);

  add("failCudaCall", [](auto& info) {
    const bool pending = script::cancelFailures();
    if (numberIn(info) > 0) script::fail(script::kAnyCall, cudaErrorUnknown, numberIn(info));
    return pending;
  });
  add("failFatally", [](auto& info) { return untilFatal.exchange(numberIn(info)); });
  add("failAllocation", [](auto& info) { return large_allocations::fail(numberIn(info)); });
  add("liveAllocations", [](auto&) { return large_allocations::live(); });
  add("audit", [](auto&) { return script::audit(); });
  return incumbent::initialize(env, exportSabotage(env, exports));
}

}  // namespace

NODE_API_MODULE(controls, initialize)
