#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "admission/rooms.hpp"
#include "checkout/ordering.hpp"

namespace usher {

/// Drives orders between the writers and the provider, and takes up those that any process left
/// unfinished. Safe on any thread, and never blocks. It must outlive the writers' and provider's threads.
class Checkout {
 public:
  /// How long the reply to an order waits for its payment.
  static constexpr std::chrono::milliseconds patience{800};

  /// Called, on any thread, if the order stops being pending while someone may be waiting for it.
  using Watcher = std::function<void(const Purchase&)>;

  Checkout(const std::string& database_url, Writers& writers, Rooms& rooms, Provider& provider);

  /// Throws InvalidInput for a payment method that cannot work. The reply comes before any call of the
  /// watcher, and has no purchase if the key was used before.
  void place(PlaceOrder order, Reply<Advanced> reply, Watcher watcher);

  /// Takes up no more orders.
  void stop() { ticker_.stop(); }

 private:
  struct Watch {
    Watcher watcher;
    std::chrono::steady_clock::time_point until;
  };

  void advance(const OrderRef& ref, std::optional<Report> report, std::function<void()> then = {});
  void call_provider(const Advanced& advanced);
  void tell_watcher(const Purchase& purchase);
  void take_up_due_orders();

  db::Connection connection_;
  Writers& writers_;
  Rooms& rooms_;
  Provider& provider_;
  std::mutex mutex_;
  std::unordered_map<OrderId, Watch> watches_;
  std::unordered_map<EventId, int> being_taken_up_;
  Ticker ticker_;
};

}  // namespace usher
