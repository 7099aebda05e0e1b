#include <fmt/core.h>

#include <fstream>

#include "load.hpp"
#include "stage.hpp"

namespace usher::bench {
namespace {

constexpr int connections = 512;

/// Follows an order until it is paid.
void settle(Load& load, const Stage& stage, int buyer, const json::value& order) {
  const auto& status = order.at("status").as_string();
  if (status == "paid") return;
  if (status != "pending") throw std::runtime_error{fmt::format("An order ended as {}", status.c_str())};
  load.call(stage.call(buyer, "GET", fmt::format("/orders/{}", order.at("id").as_string().c_str())), 200,
            std::bind_front(settle, std::ref(load), std::cref(stage), buyer));
}

}  // namespace

std::string holds(const Setup& setup) {
  const Stage stage{setup, Stage::Buyers::inside};
  Load load{setup.url, connections};
  const auto seconds = load.run(setup.count, [&](int buyer) { load.call(stage.hold(buyer), 201); });
  stage.check_audit("held");
  return fmt::format("{:.0f}", setup.count / seconds);
}

std::string purchases(const Setup& setup) {
  const Stage stage{setup, Stage::Buyers::inside};
  Load load{setup.url, connections};
  const auto order = [&](int buyer, const json::value& hold) {
    auto call = rehearsal::with_json(stage.call(buyer, "POST", "/orders"),
                                     {{"hold", hold.at("id")}, {"payment_method", "test_ok"}});
    call.headers.emplace_back("Idempotency-Key", "first");
    load.call(call, 201, std::bind_front(settle, std::ref(load), std::cref(stage), buyer));
  };
  const auto seconds = load.run(
      setup.count, [&](int buyer) { load.call(stage.hold(buyer), 201, std::bind_front(order, buyer)); });
  stage.check_audit("sold");
  return fmt::format("{:.0f}", setup.count / seconds);
}

std::string queue(const Setup& setup) {
  const Stage stage{setup, Stage::Buyers::in_line};
  const auto host = http::Origin::resolve(setup.url).host;
  std::ofstream requests{setup.data / "requests"};
  for (int buyer = 0; buyer < setup.count; ++buyer)
    requests << serialize(stage.call(buyer, "GET", "/queue"), host);

  const auto reply = http::fetch(setup.url, stage.call(setup.count - 1, "GET", "/queue"));
  if (reply.status != 200) throw std::runtime_error{"GET /queue answered " + rehearsal::describe(reply)};
  return reply.body;
}

}  // namespace usher::bench
