#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "checkout/order.hpp"
#include "db/changes.hpp"
#include "sale/batch.hpp"

namespace usher {

/// The orders that a batch can see, and the tickets and mail that it issues for them.
class OrderBook final : public Book {
 public:
  explicit OrderBook(Batch& batch) : batch_{batch} {}

  void want(OrderId id) { wanted_ids_.push_back(id); }
  void want(BuyerId buyer, const std::string& key) { wanted_keys_.emplace_back(buyer, key); }

  /// These return null where there is none.
  [[nodiscard]] Order* find(OrderId id);
  [[nodiscard]] Order* find(BuyerId buyer, const std::string& key);

  Order& add(Order order);
  /// Has the order written as it stands at the end of the batch.
  void save(const Order& order) { changes_.add(order); }

  /// Issues the tickets, and queues the mail that brings them.
  std::vector<Ticket> issue_tickets(const Order& order, const Items& items);
  void announce_refund(const Order& order);

  void read(db::Connection& connection) override;
  void write(db::Connection& connection) override;

 private:
  using Key = std::pair<BuyerId, std::string>;

  Order& keep(Order order);

  Batch& batch_;
  std::vector<OrderId> wanted_ids_;
  std::vector<Key> wanted_keys_;
  std::unordered_map<OrderId, Order> orders_;
  std::map<Key, Order*> by_key_;
  db::Changes<Order> changes_;
  std::vector<Ticket> tickets_;
  std::vector<std::string> confirmations_;
  std::vector<std::string> refund_notices_;
};

}  // namespace usher
