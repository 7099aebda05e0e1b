#pragma once

#include "api/call.hpp"
#include "checkout/checkout.hpp"
#include "guard/guard.hpp"

namespace usher::api {

struct SuspectRoutes {
  Blocks& blocks;
  Checkout& checkout;
  Rooms& rooms;
  Writers& writers;
  db::Desk& organising;
  db::Desk& reporting;

  void list_suspects(const Call& call);
  void list_blocks(const Call& call);
  void block(const Call& call);
  void unblock(const Call& call);
  void cancel_orders(const Call& call);
};

}  // namespace usher::api
