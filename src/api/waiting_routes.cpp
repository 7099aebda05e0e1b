#include "api/waiting_routes.hpp"

#include "accounts/buyer_token.hpp"
#include "admission/visiting.hpp"
#include "api/views.hpp"

namespace usher::api {
namespace {

AdmissionTokens tokens_of(const Signer& signer, const Call& call) {
  return {signer, call.event().id, call.caller.buyer};
}

std::optional<Place> shown_place(const Signer& signer, const Call& call) {
  return tokens_of(signer, call).read_place(call.credential("Usher-Place", "usher_place"));
}

}  // namespace

std::optional<Pass> shown_pass(const Signer& signer, const Call& call) {
  return tokens_of(signer, call).read_pass(call.credential("Usher-Pass", "usher_pass"));
}

void WaitingRoutes::give_cookie(http::Response& response, const Call& call, std::string_view name,
                                std::string_view token) const {
  if (!call.by_cookie) return;
  site.set_cookie(response, name, token, "/v1/events/" + call.event().settings.slug, buyer_token_life);
}

void WaitingRoutes::join(const Call& call) const {
  const auto& event = call.event();
  const auto now = clock.now();
  if (now >= event.settings.closing_time() || event.settings.cancelled) {
    call.refuse(Reason::not_on_sale);
    return;
  }
  const auto place = event.settings.has_queue()
                         ? rooms.of(event.id)->join(call.caller.entrant, shown_place(signer, call), now)
                         : Place{.joined_at = now};
  const auto token = tokens_of(signer, call).sign(place);
  auto response = private_reply(fmt::format(R"({{"place":"{}"}})", token));
  give_cookie(response, call, "usher_place", token);
  call.send(std::move(response));
}

void WaitingRoutes::show_position(const Call& call) const {
  const auto place = shown_place(signer, call);
  if (!place) {
    call.refuse(Reason::place_required);
    return;
  }
  const auto position =
      rooms.of(call.event().id)->position(*call.sale, call.caller.entrant, *place, clock.now());
  call.send(private_reply(position_text(position)));
}

void WaitingRoutes::take_pass(const Call& call) const {
  const auto place = shown_place(signer, call);
  if (!place) {
    call.refuse(Reason::place_required);
    return;
  }
  const auto render = [this](const Call& call, const Pass& pass) {
    const auto token = tokens_of(signer, call).sign(pass);
    auto response = json_reply(json::object{{"pass", token}, {"expires_at", format_time(pass.expires_at)}});
    give_cookie(response, call, "usher_pass", token);
    return response;
  };
  rooms.take_pass(call.sale->event, call.caller.entrant, *place, call.reply<Pass>(render));
}

void WaitingRoutes::leave(const Call& call) const {
  const auto event = call.event().id;
  writers.submit(event, Leave{rooms.of(event), call.caller}, call.reply_no_content(),
                 rooms.lane_of(call.event(), call.caller.entrant));
}

}  // namespace usher::api
