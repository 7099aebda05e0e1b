#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>

namespace usher::api {

struct Call;
struct AccountRoutes;
class EventRoutes;
struct WaitingRoutes;
struct HoldRoutes;
struct OrderRoutes;
struct RefundRoutes;
struct StripeRoutes;
struct TicketRoutes;
struct OrganiserRoutes;
struct OperationRoutes;

/// Each group of routes holds the few services that it uses.
using Handlers = std::tuple<AccountRoutes&, EventRoutes&, WaitingRoutes&, HoldRoutes&, OrderRoutes&,
                            RefundRoutes&, StripeRoutes&, TicketRoutes&, OrganiserRoutes&, OperationRoutes&>;

enum class Access : std::uint8_t { anyone, buyer, organiser };

constexpr std::size_t ordinary_body_limit = std::size_t{16} * 1024;

struct Route {
  std::string_view method;
  /// `{slug}` and `{id}` stand for any one segment.
  std::string_view path;
  Access access = Access::organiser;
  /// Runs on an event loop. What it throws becomes a problem.
  void (*handle)(const Handlers&, const Call&) = nullptr;
  std::size_t body_limit = ordinary_body_limit;
};

[[nodiscard]] std::span<const Route> routes();

}  // namespace usher::api
