#include "api/suspect_routes.hpp"

namespace usher::api {

void SuspectRoutes::list_suspects(const Call& call) { call.refuse(Reason::unavailable); }
void SuspectRoutes::list_blocks(const Call& call) { call.refuse(Reason::unavailable); }
void SuspectRoutes::block(const Call& call) { call.refuse(Reason::unavailable); }
void SuspectRoutes::unblock(const Call& call) { call.refuse(Reason::unavailable); }
void SuspectRoutes::cancel_orders(const Call& call) { call.refuse(Reason::unavailable); }

}  // namespace usher::api
