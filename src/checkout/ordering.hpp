#pragma once

#include <memory>
#include <optional>
#include <string>

#include "admission/room.hpp"
#include "checkout/saga.hpp"
#include "sale/batch.hpp"
#include "sale/refusal.hpp"

/// The saga's transactions, as work for a writer.
namespace usher {

/// Enough to have a batch read an order, its hold and its buyer's pass.
struct OrderRef {
  EventId event{};
  OrderId order;
  EntrantId entrant;
  HoldId hold;
};

/// Where a transaction left an order.
struct Advanced {
  OrderRef ref;
  /// Only if this transaction made the order, or changed its status.
  std::optional<Purchase> purchase;
  /// This process has the lease to send it.
  std::optional<PaymentCall> call;
};

/// Writes the order and marks its hold `paying`. An order for nothing is paid at once.
struct PlaceOrder {
  using Value = Advanced;

  std::shared_ptr<Room> room;
  Caller caller;
  HoldId hold;
  std::optional<std::string> payment_method;
  std::string idempotency_key;
  /// The event as it was when the request was read.
  std::shared_ptr<const Event> seen;

  void prepare(Batch& batch) const;
  [[nodiscard]] Outcome<Advanced> decide(Batch& batch) const;
};

/// Acts on a report or, without one, takes up an order that is due.
struct AdvanceOrder {
  using Value = Advanced;

  std::shared_ptr<Room> room;
  OrderRef ref;
  std::optional<Report> report;

  void prepare(Batch& batch) const;
  [[nodiscard]] Outcome<Advanced> decide(Batch& batch) const;
};

}  // namespace usher
