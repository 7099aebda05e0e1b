#include "rehearsal/timings.hpp"

#include <algorithm>

namespace usher::rehearsal {

void Timings::add(http::Instant due, http::Instant done) {
  milliseconds_.push_back(std::chrono::duration<float, std::milli>{done - due}.count());
  first_due_ = std::min(first_due_, due);
  last_done_ = std::max(last_done_, done);
}

void Timings::add(const Timings& others) {
  milliseconds_.insert(milliseconds_.end(), others.milliseconds_.begin(), others.milliseconds_.end());
  first_due_ = std::min(first_due_, others.first_due_);
  last_done_ = std::max(last_done_, others.last_done_);
}

Timings::Summary Timings::summary() const {
  if (milliseconds_.empty()) return {};
  auto sorted = milliseconds_;
  std::ranges::sort(sorted);
  const auto percentile = [&](std::size_t percent) {
    return sorted[(sorted.size() * percent + 99) / 100 - 1];
  };
  const std::chrono::duration<double> span = std::max(last_done_ - first_due_, http::Instant::duration{1});
  return {sorted.size(), static_cast<double>(sorted.size()) / span.count(), percentile(50), percentile(99)};
}

}  // namespace usher::rehearsal
