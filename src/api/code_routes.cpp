#include "api/code_routes.hpp"

namespace usher::api {

void CodeRoutes::unlock(const Call& call) { call.refuse(Reason::unavailable); }
void CodeRoutes::create(const Call& call) { call.refuse(Reason::unavailable); }
void CodeRoutes::list(const Call& call) { call.refuse(Reason::unavailable); }
void CodeRoutes::remove(const Call& call) { call.refuse(Reason::unavailable); }

}  // namespace usher::api
