#pragma once

#include <vector>

#include "admission/rooms.hpp"
#include "api/call.hpp"
#include "api/live_maps.hpp"

namespace usher::api {

struct OperationRoutes {
  const Catalog& catalog;
  Rooms& rooms;
  const Writers& writers;
  const LiveMaps& live_maps;
  /// One for each of `routes()`.
  const std::vector<Tally>& tallies;

  static void check_alive(const Call& call);
  void check_ready(const Call& call) const;
  void show_metrics(const Call& call) const;
};

}  // namespace usher::api
