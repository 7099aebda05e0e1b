#include "checkout/saga.hpp"

#include <algorithm>

namespace usher {
namespace {

using namespace std::chrono_literals;

/// How long a process has for a step before another may repeat it.
constexpr Duration lease = 5s;
constexpr Duration shortest_wait = 100ms;
constexpr Duration longest_wait = 30s;

bool is_overdue(const Order& order, Time now) { return order.deadline && *order.deadline <= now; }

bool owes_refund(const Order& order) {
  return order.status == OrderStatus::too_late && order.refunded < order.charged;
}

}  // namespace

PaymentStep step_when_due(const Order& order, bool has_seats, Time now) {
  if (owes_refund(order)) return PaymentStep::refund;
  if (!order.payment_id) return PaymentStep::create;
  return has_seats && is_overdue(order, now) ? PaymentStep::cancel : PaymentStep::fetch;
}

Move move_after(const Order& order, bool has_seats, const Report& report, Time now) {
  const auto& payment = report.payment;
  if (payment && payment->id != order.payment_id) return {};
  const auto state = payment ? payment->state : PaymentState::processing;
  // Money is never ignored, whatever the order had come to.
  if (state == PaymentState::charged && order.charged == Money{}) return {.effect = Effect::settle};
  if (state == PaymentState::refunded && owes_refund(order)) return {.effect = Effect::refunded};
  if (order.status != OrderStatus::pending) return {};

  if (state == PaymentState::declined) return {.effect = Effect::decline};
  if (state == PaymentState::cancelled) return {.effect = Effect::time_out};
  if (report.step == PaymentStep::cancel) return {.effect = has_seats ? Effect::release : Effect::none};
  if (state == PaymentState::unconfirmed) {
    return {.step = has_seats && !is_overdue(order, now) ? PaymentStep::confirm : PaymentStep::cancel};
  }
  if (!payment && report.step == PaymentStep::confirm) return {.step = PaymentStep::fetch};
  return {};
}

std::optional<Time> next_due(const Order& order, bool has_seats, std::optional<PaymentStep> step, Time now) {
  if (order.status != OrderStatus::pending && !owes_refund(order)) return std::nullopt;
  const auto due =
      now + (step ? lease : std::clamp((now - order.created_at) / 8, shortest_wait, longest_wait));
  if (!has_seats || !order.deadline || step == PaymentStep::cancel) return due;
  return std::min(due, *order.deadline);
}

}  // namespace usher
