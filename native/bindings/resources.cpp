#include <variant>

#include "bindings/exports.h"
#include "bindings/session.h"
#include "runtime/devices.h"
#include "runtime/thread_pool.h"

namespace incumbent {

template <>
void describe(Fields& fields, const DeviceInfo& device) {
  fields("ordinal", device.ordinal)("name", device.name)("major", device.major)("minor", device.minor);
  fields("memoryBytes", device.memoryBytes)("unusable", device.unusable);
}

template <>
void describe(Fields& fields, const DeviceSurvey& survey) {
  fields("devices", survey.devices)("unavailable", survey.unavailable)("failed", survey.failed);
}

namespace {

class ResourcesObject : public Napi::ObjectWrap<ResourcesObject> {
 public:
  /// A copy of another handle, or, given a size, a new one on the process's shared thread pool.
  explicit ResourcesObject(const Napi::CallbackInfo& info)
      : ObjectWrap(info), resources(info[0].IsNumber() ? Resources(0, 1) : resourcesOf(info[0])) {
    if (info[0].IsNumber()) resources.setThreadPool(ThreadPool::shared(integerOf(info[0])));
  }
  /// A worker thread that ends in mid-solve never takes its outsiders back, and the process's pool outlives
  /// it.
  ~ResourcesObject() override {
    if (outsiders_ != 0) resources.threadPool()->addOutsiders(-outsiders_);
  }

  void setDevice(const Napi::CallbackInfo& info) { resources.setDevice(integerOf(info[0])); }
  void setThreads(const Napi::CallbackInfo& info) { resources.setThreads(integerOf(info[0])); }
  void openAccount(const Napi::CallbackInfo&) {
    resources.setThreadPool(resources.threadPool()->openAccount());
  }
  void hurry(const Napi::CallbackInfo&) { resources.threadPool()->hurry(); }
  void addOutsiders(const Napi::CallbackInfo& info) {
    resources.threadPool()->addOutsiders(integerOf(info[0]));
    outsiders_ += integerOf(info[0]);
  }

  Resources resources;

 private:
  int outsiders_ = 0;
};

class DeviceProbe : public Session<DeviceProbe, std::monostate> {
 public:
  using Session::Session;

  Napi::Value survey(const Napi::CallbackInfo& info) {
    return submit(info, [](std::monostate&, const StopFlag&) { return surveyDevices(); });
  }
  Napi::Value copyRate(const Napi::CallbackInfo& info) {
    return submit(info,
                  [resources = resourcesOf(info[0])](auto&, auto&) { return measureCopyRate(resources); });
  }
};

}  // namespace

const Resources& resourcesOf(Napi::Value value) {
  return ResourcesObject::Unwrap(value.As<Napi::Object>())->resources;
}

void exportResources(Napi::Object exports) {
  using Object = ResourcesObject;
  exports.Set("Resources",
              Object::DefineClass(exports.Env(), "Resources",
                                  {Object::InstanceMethod("setDevice", &Object::setDevice),
                                   Object::InstanceMethod("setThreads", &Object::setThreads),
                                   Object::InstanceMethod("openAccount", &Object::openAccount),
                                   Object::InstanceMethod("hurry", &Object::hurry),
                                   Object::InstanceMethod("addOutsiders", &Object::addOutsiders)}));
  exports.Set("hasCudaFailed", Napi::Function::New(exports.Env(), [](const Napi::CallbackInfo& info) {
                return Napi::Boolean::New(info.Env(), hasCudaFailed());
              }));
  DeviceProbe::define(exports, "DeviceProbe",
                      {DeviceProbe::InstanceMethod("survey", &DeviceProbe::survey),
                       DeviceProbe::InstanceMethod("copyRate", &DeviceProbe::copyRate)});
}

}  // namespace incumbent
