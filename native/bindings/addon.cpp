#include "bindings/environment.h"
#include "bindings/exports.h"

namespace incumbent {
namespace {

void setErrorFactory(const Napi::CallbackInfo& info) {
  Environment::of(info.Env()).setErrorFactory(info[0].As<Napi::Function>());
}

void shutDown(const Napi::CallbackInfo& info) { Environment::of(info.Env()).shutDown(); }

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  env.SetInstanceData(new Environment(env));
  exports.Set("setErrorFactory", Napi::Function::New(env, setErrorFactory));
  exports.Set("shutDown", Napi::Function::New(env, shutDown));
  exportResources(exports);
  // Each WebAssembly module holds one kind of problem, so that a page downloads only what it solves.
#ifndef INCUMBENT_ONLY_ROUTING
  exportLinearChecker(exports);
  exportConvexitySession(exports);
  exportPdlpSession(exports);
  exportInteriorSession(exports);
  exportSimplexSession(exports);
  exportTreeSession(exports);
  exportDiveSession(exports);
  exportPresolveSession(exports);
  exportWalkSession(exports);
  exportReaders(exports);
#endif
#ifndef INCUMBENT_ONLY_LINEAR
  exportRoutingSession(exports);
#endif
#ifndef __EMSCRIPTEN__
  exportCopy(exports);
  exportDirectEngine(exports);
#endif
  return exports;
}

}  // namespace

NODE_API_MODULE(incumbent, initialize)

}  // namespace incumbent
