#pragma once

#include "admission/rooms.hpp"
#include "api/call.hpp"
#include "presale/presales.hpp"

namespace usher::api {

struct DrawRoutes {
  const db::Shards& shards;
  Presales& presales;
  Catalog& catalog;
  Rooms& rooms;
  const Clock& clock;
  db::Desk& organising;
  db::Desk& reporting;

  void show_draw(const Call& call);
  void send_file(const Call& call);
  void list_entrants(const Call& call);
  void set_beacon(const Call& call);
  void show_presale_draw(const Call& call);
  void send_presale_file(const Call& call);
  void list_presale_entrants(const Call& call);
  void set_presale_beacon(const Call& call);
};

}  // namespace usher::api
