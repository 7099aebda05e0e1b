#pragma once

#include "api/call.hpp"
#include "checkout/checkout.hpp"

namespace usher::api {

struct OrderRoutes {
  Checkout& checkout;
  db::Workers& reading;

  void place_order(const Call& call) const;
  void show_order(const Call& call) const;
  void list_orders(const Call& call) const;

 private:
  void send_order(const Call& call, OrderId order) const;
};

}  // namespace usher::api
