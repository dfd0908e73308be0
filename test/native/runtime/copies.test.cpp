#include <numeric>

#include "fixture.h"

namespace incumbent {
namespace {

/// A number that is spoilt once its last owner lets go. It is pinned, because only then does a card read
/// it when the copy runs and not when it is enqueued.
struct PinnedSource {
  PinnedSource() {
    void* raw = nullptr;
    CUDA_CHECK(cudaMallocHost(&raw, sizeof(int64_t)));
    memory.reset(raw);
  }

  void uploadLate(Stream& stream, int64_t* destination, int64_t value) {
    int64_t* number = static_cast<int64_t*>(memory.get());
    *number = value;
    std::shared_ptr<const void> owner(number, [](int64_t* released) { *released = -1; });
    watch = owner;
    kernels::stall(stream);
    stream.upload(destination, std::move(owner), sizeof value);
  }

  Handle<void*, cudaFreeHost> memory;
  std::weak_ptr<const void> watch;
};

TEST("copies: the source is owned until the copy has run, and no longer") {
  Recorder recorder;
  PinnedSource source;
  source.uploadLate(recorder.stream, recorder.number.data(), 42);
  CHECK(!source.watch.expired());
  recorder.stream.synchronize();
  CHECK(source.watch.expired());
  CHECK_EQ(recorder.digits(), 42);
}

TEST("copies: a wait that failed releases no source") {
  Recorder recorder;
  PinnedSource source;
  source.uploadLate(recorder.stream, recorder.number.data(), 42);
  script::fail("cudaStreamSynchronize", cudaErrorUnknown);
  CHECK_FAILS_WITH(cudaErrorUnknown, recorder.stream.synchronize());
  CHECK(!source.watch.expired());
  CHECK_EQ(recorder.digits(), 42);
}

TEST("copies: a stream that is destroyed first finishes its copies") {
  Recorder recorder;
  PinnedSource source;
  recorder.stream.synchronize();
  {
    Stream brief(*recorder.resources.device());
    source.uploadLate(brief, recorder.number.data(), 42);
  }
  CHECK(source.watch.expired());
  CHECK_EQ(recorder.digits(), 42);
}

TEST("copies: a vector may change or die as soon as it is uploaded") {
  constexpr int kSize = 1000;
  const Resources resources(0, 1);
  const DeviceArray<int> array(resources, kSize);
  std::vector<int> expected(kSize), values(kSize, -1);
  std::iota(expected.begin(), expected.end(), 1);
  {
    std::vector<int> source = expected;
    resources.stream()->upload(array.data(), source);
    source.assign(kSize, 0);
  }
  resources.stream()->download(values.data(), array.data(), kSize * sizeof(int));
  CHECK(values == expected);
}

TEST("copies: an upload during a capture is refused") {
  Recorder recorder;
  Graph graph;
  const Work upload = [&] { recorder.stream.upload(recorder.number.data(), std::vector<int64_t>{42}); };
  THROWN(std::logic_error, graph.run(recorder.stream, upload));
  CHECK_EQ(recorder.digits(), 0);
}

TEST("copies: a scalar travels as a kernel argument") {
  Recorder recorder;
  kernels::stall(recorder.stream);
  for (int digit = 1; digit <= 3; ++digit) recorder.append(digit);
  CHECK_EQ(script::calls("cudaMemcpyAsync"), 0);
  CHECK_EQ(recorder.digits(), 123);
}

TEST("copies: new memory is zero, even where it is recycled") {
  Recorder recorder;
  for (int i = 0; i < 2; ++i) {
    const DeviceArray<int64_t> array(recorder.resources, 1);
    CHECK_EQ(recorder.resources.staging()->read(array.data()), 0);
    kernels::store(recorder.stream, array.data(), 42);
  }
}

TEST("copies: an empty array costs no allocation and no copy") {
  const Resources resources(0, 1);
  const DeviceArray<int> empty(resources, 0);
  resources.stream()->upload(empty.data(), std::vector<int>());
  resources.stream()->download(nullptr, empty.data(), 0);
  CHECK_EQ(script::calls("cudaMallocFromPoolAsync") + script::calls("cudaMemcpyAsync"), 0);
}

TEST("copies: the staging page outlives a read whose wait failed") {
  Recorder recorder;
  Resources kept = recorder.resources;
  kept.setStream(recorder.resources.stream());
  script::fail("cudaStreamSynchronize", cudaErrorUnknown);
  CHECK_FAILS_WITH(cudaErrorUnknown, kept.staging()->read(recorder.number.data()));
  const int waits = script::calls("cudaStreamSynchronize");
  kept.setStream();
  CHECK(script::calls("cudaStreamSynchronize") > waits);
}

TEST("copies: a staging page is lent again, since freeing it would wait for every other solve") {
  Resources shared(0, 1);
  for (int solve = 0; solve < 3; ++solve) {
    Resources own = shared;
    own.setStream();
    own.staging();
  }
  CHECK_EQ(script::calls("cudaMallocHost"), 1);
  CHECK_EQ(script::calls("cudaFreeHost"), 0);
}

}  // namespace
}  // namespace incumbent
