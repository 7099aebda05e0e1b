#include "checkout/purchases.hpp"

#include <algorithm>

#include "checkout/orders.sql.hpp"
#include "sale/hold_book.hpp"

namespace usher {
namespace {

/// With `orders`, their tickets of any status; without, the valid ones.
std::vector<Ticket> select_tickets(db::Connection& connection, std::optional<EventId> event, BuyerId buyer,
                                   const std::optional<std::vector<OrderId>>& orders,
                                   const Selection<TicketId>& selection) {
  std::vector<Ticket> tickets;
  for (auto row : connection.run(sql::tickets_of_buyer, buyer, event, selection.only, orders, selection.after,
                                 selection.limit)) {
    auto& ticket = tickets.emplace_back();
    row.into(ticket.id, ticket.event, ticket.buyer, ticket.order, ticket.item, ticket.amount, ticket.issue,
             ticket.status, ticket.seat, ticket.pool);
  }
  return tickets;
}

}  // namespace

Order order_from(db::Row row) {
  Order order;
  row.into(order.id, order.owner.buyer, order.owner.entrant, order.hold, order.created_at, order.total,
           order.charged, order.refunded, order.status, order.idempotency_key, order.payment_method,
           order.payment_id, order.deadline, order.due_at, order.failure, order.alternatives);
  return order;
}

std::vector<Purchase> read_purchases(db::Connection& connection, EventId event, BuyerId buyer,
                                     const Selection<OrderId>& selection) {
  db::Transaction snapshot{connection, db::Transaction::Kind::snapshot};
  std::vector<Purchase> purchases;
  std::vector<OrderId> order_ids;
  std::vector<HoldId> hold_ids;
  for (const auto row :
       connection.run(sql::orders_of_buyer, event, buyer, selection.only, selection.after, selection.limit)) {
    const auto& order = purchases.emplace_back(Purchase{.order = order_from(row)}).order;
    order_ids.push_back(order.id);
    hold_ids.push_back(order.hold);
  }
  if (!purchases.empty()) {
    const auto holds = read_holds(connection, event, purchases.front().order.owner, hold_ids);
    const auto tickets = select_tickets(connection, event, buyer, order_ids, {});
    for (auto& purchase : purchases) {
      const auto hold = std::ranges::find(holds, purchase.order.hold, &Hold::id);
      if (hold == holds.end())
        throw db::Error{"The hold of order " + purchase.order.id.text() + " is missing"};
      purchase.items = hold->items;
      std::ranges::copy_if(tickets, std::back_inserter(purchase.tickets),
                           [&](const Ticket& ticket) { return ticket.order == purchase.order.id; });
    }
  }
  snapshot.commit();
  return purchases;
}

std::vector<Ticket> read_tickets(db::Connection& connection, std::optional<EventId> event, BuyerId buyer,
                                 const Selection<TicketId>& selection) {
  return select_tickets(connection, event, buyer, std::nullopt, selection);
}

}  // namespace usher
