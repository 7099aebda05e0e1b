#pragma once

#include "api/call.hpp"
#include "sale/catalog.hpp"

namespace usher::api {

struct TicketRoutes {
  const Catalog& catalog;
  db::Workers& reading;
  db::Workers& printing;

  /// For the path's event or, without one, for every event.
  void list_tickets(const Call& call) const;
  void show_qr(const Call& call) const;
  void print(const Call& call) const;
};

}  // namespace usher::api
