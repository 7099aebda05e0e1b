#include "api/draw_routes.hpp"

namespace usher::api {

void DrawRoutes::show_draw(const Call& call) {
  const auto& event = call.event();
  call.send(json_reply(json::object{{"commitment", to_hex(event.draw_commitment)},
                                    {"beacon", ""},
                                    {"secret", or_null(event.draw_secret, to_hex)}}));
}

void DrawRoutes::send_file(const Call& call) { call.refuse(Reason::unavailable); }
void DrawRoutes::list_entrants(const Call& call) { call.refuse(Reason::unavailable); }
void DrawRoutes::set_beacon(const Call& call) { call.refuse(Reason::unavailable); }
void DrawRoutes::show_presale_draw(const Call& call) { call.refuse(Reason::unavailable); }
void DrawRoutes::send_presale_file(const Call& call) { call.refuse(Reason::unavailable); }
void DrawRoutes::list_presale_entrants(const Call& call) { call.refuse(Reason::unavailable); }
void DrawRoutes::set_presale_beacon(const Call& call) { call.refuse(Reason::unavailable); }

}  // namespace usher::api
