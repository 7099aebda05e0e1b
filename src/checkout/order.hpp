#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sale/event.hpp"
#include "sale/hold.hpp"

namespace usher {

enum class OrderStatus : std::uint8_t { pending, requires_action, paid, failed, too_late, cancelled };
enum class Failure : std::uint8_t { card_declined, payment_timeout };
enum class TicketStatus : std::uint8_t { valid, transferred, cancelled };

constexpr auto names_of(OrderStatus /*unused*/) {
  return std::to_array<std::string_view>(
      {"pending", "requires_action", "paid", "failed", "too_late", "cancelled"});
}
constexpr auto names_of(Failure /*unused*/) {
  return std::to_array<std::string_view>({"card_declined", "payment_timeout"});
}
constexpr auto names_of(TicketStatus /*unused*/) {
  return std::to_array<std::string_view>({"valid", "transferred", "cancelled"});
}

/// One try at paying for a hold, and the whole state of its saga.
struct Order {
  OrderId id;
  Caller owner;
  HoldId hold;
  Time created_at;
  Money total;
  Money charged;
  Money refunded;
  OrderStatus status = OrderStatus::pending;
  std::string idempotency_key;
  std::optional<std::string> payment_method;
  /// Stored before the payment is confirmed, so that no charge is ever unknown.
  std::optional<std::string> payment_id;
  /// When the seats stop waiting for the payment.
  std::optional<Time> deadline;
  /// When any process may take the next step. Nothing once the saga is over.
  std::optional<Time> due_at;
  std::optional<Failure> failure;
  /// For an order that came too late: blocks of similar seats, end to end.
  std::vector<SeatId> alternatives;
};

struct Ticket {
  TicketId id;
  EventId event{};
  BuyerId buyer;
  OrderId order;
  /// Its place among the order's items.
  int item = 0;
  Money amount;
  std::int16_t issue = 0;
  TicketStatus status = TicketStatus::valid;
  std::optional<SeatId> seat;
  std::optional<std::string> pool;

  [[nodiscard]] TicketFacts facts(const Settings& settings) const {
    return {.event = event,
            .ticket = id,
            .seat = seat,
            .issue = issue,
            .test = settings.payments == Payments::test};
  }
};

/// An order as its buyer sees it.
struct Purchase {
  Order order;
  Items items;
  std::vector<Ticket> tickets;
};

}  // namespace usher
