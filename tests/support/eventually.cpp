#include "support/eventually.hpp"

#include <algorithm>
#include <thread>

namespace usher::testing {

bool eventually(const std::function<bool()>& condition, std::chrono::seconds patience) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (auto pause = 2ms; !condition(); pause = std::min(pause * 2, 100ms)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace usher::testing
