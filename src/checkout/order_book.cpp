#include "checkout/order_book.hpp"

#include "checkout/order_mail.hpp"
#include "checkout/orders.sql.hpp"
#include "checkout/purchases.hpp"

namespace usher {

Order* OrderBook::find(OrderId id) {
  const auto found = orders_.find(id);
  return found == orders_.end() ? nullptr : &found->second;
}

Order* OrderBook::find(BuyerId buyer, const std::string& key) {
  const auto found = by_key_.find({buyer, key});
  return found == by_key_.end() ? nullptr : found->second;
}

Order& OrderBook::keep(Order order) {
  auto& kept = orders_.insert({order.id, std::move(order)}).first->second;
  by_key_[{kept.owner.buyer, kept.idempotency_key}] = &kept;
  return kept;
}

Order& OrderBook::add(Order order) {
  auto& added = keep(std::move(order));
  save(added);
  return added;
}

std::vector<Ticket> OrderBook::issue_tickets(const Order& order, const Items& items) {
  std::vector<Ticket> issued;
  issued.reserve(items.amounts.size());
  for (int item = 0; item < items.count(); ++item) {
    issued.push_back({.id = TicketId::fresh(),
                      .event = batch_.event().id,
                      .buyer = order.owner.buyer,
                      .order = order.id,
                      .item = item,
                      .amount = items.amounts[item],
                      .seat = items.seat(item),
                      .pool = items.pool});
  }
  tickets_.insert(tickets_.end(), issued.begin(), issued.end());
  confirmations_.push_back(mail_payload(order));
  return issued;
}

void OrderBook::announce_refund(const Order& order) { refund_notices_.push_back(mail_payload(order)); }

void OrderBook::read(db::Connection& connection) {
  const auto reader = [this](const db::Result& rows) {
    for (const auto row : rows) keep(order_from(row));
  };
  if (!wanted_ids_.empty()) connection.queue_read(sql::orders_by_id, reader, wanted_ids_);
  if (!wanted_keys_.empty()) {
    connection.queue_read(sql::orders_by_key, reader, batch_.event().id,
                          db::column(wanted_keys_, &Key::first), db::column(wanted_keys_, &Key::second));
  }
}

void OrderBook::write(db::Connection& connection) {
  if (changes_.empty()) return;
  const auto event = batch_.event().id;
  connection.queue(sql::save_orders, event, changes_.column(&Order::id),
                   changes_.column([](const Order& order) { return order.owner.buyer; }),
                   changes_.column([](const Order& order) { return order.owner.entrant; }),
                   changes_.column(&Order::hold), changes_.column(&Order::created_at),
                   changes_.column(&Order::total), changes_.column(&Order::charged),
                   changes_.column(&Order::refunded), changes_.column(&Order::status),
                   changes_.column(&Order::idempotency_key), changes_.column(&Order::payment_method),
                   changes_.column(&Order::payment_id), changes_.column(&Order::deadline),
                   changes_.column(&Order::due_at), changes_.column(&Order::failure),
                   changes_.column([](const Order& order) { return db::array_literal(order.alternatives); }));
  if (!tickets_.empty()) {
    connection.queue(sql::insert_tickets, event, db::column(tickets_, &Ticket::id),
                     db::column(tickets_, &Ticket::buyer), db::column(tickets_, &Ticket::order),
                     db::column(tickets_, &Ticket::item), db::column(tickets_, &Ticket::amount),
                     db::column(tickets_, &Ticket::seat), db::column(tickets_, &Ticket::pool));
    queue_mail(connection, confirmation_mail, event, confirmations_);
  }
  if (!refund_notices_.empty()) queue_mail(connection, refund_mail, event, refund_notices_);
}

}  // namespace usher
