#include "api/presale_routes.hpp"

namespace usher::api {

void PresaleRoutes::list_public(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::show_public(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::enter(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::show_registration(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::withdraw(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::create(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::list_all(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::show(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::change(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::invite_wave(const Call& call) { call.refuse(Reason::unavailable); }
void PresaleRoutes::invite_list(const Call& call) { call.refuse(Reason::unavailable); }

}  // namespace usher::api
