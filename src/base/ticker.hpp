#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace usher {

/// A thread that runs `tick` at once, and again after each pause, until it is destroyed.
/// An exception is logged under `name`, and the next tick tries again.
class Ticker {
 public:
  Ticker(std::string name, std::chrono::milliseconds pause, std::function<void()> tick);

  /// Cuts the present or the next pause short. Safe on any thread.
  void nudge();

 private:
  void run(const std::stop_token& stop);

  std::string name_;
  std::chrono::milliseconds pause_;
  std::function<void()> tick_;
  std::mutex mutex_;
  std::condition_variable_any nudged_;
  bool is_nudged_ = false;
  std::jthread thread_;
};

/// Names the calling thread for `top` and `perf`.
void name_thread(const std::string& name);

}  // namespace usher
