#pragma once

#include <cstdint>
#include <functional>
#include <map>

#include "http/client.hpp"

namespace usher::rehearsal {

class Crowd;

/// One copy of an event's public status for a whole crowd, as a CDN keeps it. It is fetched once a second
/// while anyone waits.
class StatusBoard {
 public:
  enum class News : std::uint8_t { called, sale_is_over };
  using Waiter = std::move_only_function<void(News)>;

  explicit StatusBoard(Crowd& crowd) : crowd_{crowd} {}

  /// Tells the waiter once, later.
  void await_call(std::int64_t number, Waiter waiter);

 private:
  void refresh();
  void read(const http::Reply& status);

  Crowd& crowd_;
  std::multimap<std::int64_t, Waiter> waiters_;
  bool is_refreshing_ = false;
};

}  // namespace usher::rehearsal
