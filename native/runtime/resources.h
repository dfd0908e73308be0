#pragma once

#include <memory>

namespace incumbent {

template <class T>
class Cell;
class Device;
class MemoryPool;
class Staging;
class Stream;
class ThreadPool;

/// A copyable handle to lazily made resources. Copies share cells, so what one copy makes, all see.
/// Getters are thread-safe; a setter replaces cells of this handle alone.
class Resources {
 public:
  Resources(int deviceOrdinal, int threads);

  int deviceOrdinal() const { return deviceOrdinal_; }
  std::shared_ptr<ThreadPool> threadPool() const;
  // These four are defined only in a build with CUDA.
  std::shared_ptr<Device> device() const;
  std::shared_ptr<MemoryPool> memoryPool() const;
  std::shared_ptr<Stream> stream() const;
  std::shared_ptr<Staging> staging() const;

  /// A pool of this size, made on first use.
  void setThreads(int threads);
  void setThreadPool(std::shared_ptr<ThreadPool> pool);
  /// Also renews everything bound to the device: the memory pool, the stream and its staging.
  void setDevice(int ordinal);
  /// Also renews the staging, which is bound to the stream. Without an argument, a stream of this
  /// handle's own is made on first use.
  void setStream(std::shared_ptr<Stream> stream = nullptr);

 private:
  int deviceOrdinal_ = 0;
  int threads_ = 1;
  std::shared_ptr<Cell<ThreadPool>> threadPool_;
  std::shared_ptr<Cell<Device>> device_;
  std::shared_ptr<Cell<MemoryPool>> memoryPool_;
  std::shared_ptr<Cell<Stream>> stream_;
  std::shared_ptr<Cell<Staging>> staging_;
};

}  // namespace incumbent
