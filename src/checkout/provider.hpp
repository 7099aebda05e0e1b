#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/id.hpp"
#include "base/money.hpp"

namespace usher {

enum class PaymentState : std::uint8_t { unconfirmed, processing, charged, declined, cancelled, refunded };

/// A payment as its provider sees it.
struct Payment {
  std::string id;
  PaymentState state = PaymentState::unconfirmed;
};

/// Any of these may be sent twice, also by two processes at once, and then acts once.
enum class PaymentStep : std::uint8_t {
  /// Makes the order's payment, and moves no money.
  create,
  confirm,
  fetch,
  /// Once this has worked, no `confirm` charges.
  cancel,
  refund,
};

struct PaymentCall {
  PaymentStep step = PaymentStep::create;
  EventId event{};
  OrderId order;
  Money amount;
  std::string currency;
  std::string method;
  /// Empty for `create`.
  std::string payment_id;
};

/// Whoever moves the money. Safe on any thread, and never blocks.
class Provider {
 public:
  /// The payment after the call; nothing if the outcome is unknown. Called at most once, on any thread.
  using Answer = std::function<void(std::optional<Payment>)>;

  virtual ~Provider() = default;

  /// Throws InvalidInput for a payment method that it could never charge.
  virtual void check_method(std::string_view method) const = 0;
  virtual void send(PaymentCall call, Answer answer) = 0;
};

}  // namespace usher
