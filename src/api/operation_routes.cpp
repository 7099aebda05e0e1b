#include "api/operation_routes.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "api/routes.hpp"

namespace usher::api {
namespace {

using prometheus::MetricFamily;
using prometheus::MetricType;

template <class Number>
void add(MetricFamily& family, Number value, std::vector<prometheus::ClientMetric::Label> labels = {}) {
  auto& metric = family.metric.emplace_back();
  metric.label = std::move(labels);
  metric.counter.value = metric.gauge.value = static_cast<double>(value);
}

MetricFamily single(std::string name, std::string help, MetricType type, std::uint64_t value) {
  MetricFamily family{std::move(name), std::move(help), type};
  add(family, value);
  return family;
}

MetricFamily replies(const std::vector<Tally>& tallies) {
  MetricFamily family{"usher_replies_total", "Replies, by route and class of status", MetricType::Counter};
  for (std::size_t index = 0; index < tallies.size(); ++index) {
    const auto& route = routes()[index];
    for (std::size_t digit = 0; digit < tallies[index].size(); ++digit) {
      if (const auto count = tallies[index][digit].load(); count > 0) {
        add(family, count,
            {{"route", fmt::format("{} {}", route.method, route.path)},
             {"status", fmt::format("{}xx", digit)}});
      }
    }
  }
  return family;
}

}  // namespace

void OperationRoutes::check_alive(const Call& call) { call.send(private_reply("ok\n", "text/plain")); }

void OperationRoutes::check_ready(const Call& call) const {
  call.send(catalog.is_current() ? private_reply("ok\n", "text/plain")
                                 : problem(503, "The database is not answering"));
}

void OperationRoutes::show_metrics(const Call& call) const {
  MetricFamily tickets{"usher_tickets", "Tickets not yet sold, by event and state", MetricType::Gauge};
  MetricFamily waiting{"usher_waiting", "Buyers in line and not yet called, by event", MetricType::Gauge};
  for (const auto& sale : catalog.all()) {
    const auto& settings = sale->event->settings;
    add(tickets, sale->remaining.available, {{"event", settings.slug}, {"state", "available"}});
    add(tickets, sale->remaining.held, {{"event", settings.slug}, {"state", "held"}});
    add(waiting, rooms.of(sale->event->id)->line(settings.admission).waiting, {{"event", settings.slug}});
  }
  std::vector families{
      replies(tallies), tickets, waiting,
      single("usher_listeners", "Open WebSockets", MetricType::Gauge, live_maps.listeners())};
  std::vector<Reading> readings;
  for (const auto& gauge : gauges) gauge(readings);
  for (const auto& [name, help, value, labels] : readings) {
    auto family = std::ranges::find(families, name, &MetricFamily::name);
    if (family == families.end())
      family = families.insert(
          family, {name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge});
    add(*family, value);
    for (const auto& [label, text] : labels) family->metric.back().label.push_back({label, text});
  }
  call.send(private_reply(prometheus::TextSerializer{}.Serialize(families), "text/plain; version=0.0.4"));
}

}  // namespace usher::api
