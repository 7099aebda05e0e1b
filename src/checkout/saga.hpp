#pragma once

#include <optional>

#include "checkout/order.hpp"
#include "checkout/provider.hpp"

/// What to do next about an order. It is pure: ordering.hpp carries the decisions out.
namespace usher {

/// What came of a call to the provider.
struct Report {
  PaymentStep step = PaymentStep::create;
  /// Nothing if the outcome is unknown.
  std::optional<Payment> payment;
};

enum class Effect : std::uint8_t {
  none,
  /// The money is in: sell the seats if they can still be had, and else refund.
  settle,
  decline,
  /// The payment is cancelled, and the seats go back.
  time_out,
  /// The seats go back, though the payment may yet succeed.
  release,
  refunded,
};

struct Move {
  Effect effect = Effect::none;
  /// To be sent once the order is committed.
  std::optional<PaymentStep> step;
};

/// For an order whose `due_at` has come. `has_seats` says whether its hold is still being paid for.
[[nodiscard]] PaymentStep step_when_due(const Order& order, bool has_seats, Time now);

/// Reports may come twice, late, and in any order.
[[nodiscard]] Move move_after(const Order& order, bool has_seats, const Report& report, Time now);

/// When another look is due, if `step` is on its way or, without one, the provider needs time.
[[nodiscard]] std::optional<Time> next_due(const Order& order, bool has_seats,
                                           std::optional<PaymentStep> step, Time now);

}  // namespace usher
