#include "stage.hpp"

#include <boost/json.hpp>
#include <fmt/core.h>

#include "load.hpp"
#include "venue/stadium.hpp"

namespace usher::bench {
namespace {

constexpr int seats = 50'000;
constexpr int connections = 128;

}  // namespace

Stage::Stage(const Setup& setup, Buyers buyers)
    : setup_{setup}, organiser_{setup.url, setup.admin_key}, tokens_{organiser_.enrol("bench", setup.count)} {
  const int room = buyers == Buyers::inside ? seats : 1;
  const json::object admission{
      {"mode", "queue"}, {"draw_seconds", 1}, {"max_active", room}, {"per_second", room}};
  slug_ = organiser_.open_sale("application/json", stadium_plan(seats), {{"admission", admission}}).slug;
  if (buyers != Buyers::enrolled) join(setup.url);
  if (buyers == Buyers::inside) enter();
}

void Stage::join(const std::string& url) {
  Load load{url, connections};
  std::vector<std::pair<std::string, std::string>> places(setup_.count);
  load.run(setup_.count, [&](int buyer) {
    load.call(call(buyer, "POST", "/queue"), 200, [&, buyer](const json::value& body) {
      places[buyer] = {"Usher-Place", body.at("place").as_string().c_str()};
    });
  });
  proofs_ = std::move(places);
  await("the draw", [&] {
    const auto called = status_figure(url, "now_serving");
    return called > 0 && called + status_figure(url, "waiting") >= setup_.count;
  });
}

void Stage::enter() {
  await("everyone to be called", [&] { return status_figure(setup_.url, "now_serving") >= setup_.count; });
  Load load{setup_.url, connections};
  load.run(setup_.count, [&](int buyer) {
    load.call(call(buyer, "POST", "/passes"), 200, [&, buyer](const json::value& body) {
      proofs_[buyer] = {"Usher-Pass", body.at("pass").as_string().c_str()};
    });
  });
}

int Stage::status_figure(const std::string& url, std::string_view name) const {
  const auto status = http::fetch(url, {.target = fmt::format("/v1/events/{}/status", slug_)});
  return status.status == 200 ? json::parse(status.body).at(name).to_number<int>() : 0;
}

http::Call Stage::call(int buyer, std::string method, std::string_view target) const {
  auto call =
      rehearsal::call_as(tokens_[buyer], std::move(method), fmt::format("/v1/events/{}{}", slug_, target));
  if (!proofs_.empty()) call.headers.push_back(proofs_[buyer]);
  return call;
}

http::Call Stage::hold(int buyer) const {
  return rehearsal::with_json(call(buyer, "POST", "/holds"),
                              {{"seats", json::array{2 * buyer, 2 * buyer + 1}}});
}

void Stage::check_audit(std::string_view seat_state) const {
  const auto audit = organiser_.audit(slug_);
  if (audit.at("ok").as_bool() && audit.at("seats").at(seat_state).to_number<int>() == 2 * setup_.count)
    return;
  throw std::runtime_error{"The audit does not bear the replies out: " + json::serialize(audit)};
}

}  // namespace usher::bench
