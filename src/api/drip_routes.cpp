#include "api/drip_routes.hpp"

namespace usher::api {

void DripRoutes::attempt(const Call& call) { call.refuse(Reason::unavailable); }
void DripRoutes::show_day(const Call& call) { call.refuse(Reason::unavailable); }

}  // namespace usher::api
