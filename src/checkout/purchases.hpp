#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "checkout/order.hpp"
#include "db/connection.hpp"

/// What a buyer has ordered and owns, read outside any batch.
namespace usher {

/// Which of a buyer's things are wanted: one, or a page.
template <class Id>
struct Selection {
  std::optional<Id> only;
  std::optional<Id> after;
  int limit = std::numeric_limits<int>::max();
};

/// Newest first, from one snapshot.
[[nodiscard]] std::vector<Purchase> read_purchases(db::Connection& connection, EventId event, BuyerId buyer,
                                                   const Selection<OrderId>& selection);

/// The valid ones, in the order of buying. Without an event, for every event.
[[nodiscard]] std::vector<Ticket> read_tickets(db::Connection& connection, std::optional<EventId> event,
                                               BuyerId buyer, const Selection<TicketId>& selection = {});

/// From the columns that every query for whole orders selects.
[[nodiscard]] Order order_from(db::Row row);

}  // namespace usher
