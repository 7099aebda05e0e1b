#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>

namespace usher::api {

struct Call;
struct AccountRoutes;
struct CodeRoutes;
struct DrawRoutes;
struct DripRoutes;
class EventRoutes;
struct HoldRoutes;
struct InstallationRoutes;
struct InvitationRoutes;
struct MapRoutes;
struct OperationRoutes;
struct OrderRoutes;
struct OrganiserRoutes;
struct PassRoutes;
struct PresaleRoutes;
struct RefundRoutes;
struct RegistrationRoutes;
struct StripeRoutes;
struct SuspectRoutes;
struct TicketRoutes;
struct WaitingRoutes;
struct Entrance;

/// Each group of routes holds the few services that it uses. A process has only the groups of its role.
using Handlers =
    std::tuple<AccountRoutes*, CodeRoutes*, DrawRoutes*, DripRoutes*, EventRoutes*, HoldRoutes*,
               InstallationRoutes*, InvitationRoutes*, MapRoutes*, OperationRoutes*, OrderRoutes*,
               OrganiserRoutes*, PassRoutes*, PresaleRoutes*, RefundRoutes*, RegistrationRoutes*,
               StripeRoutes*, SuspectRoutes*, TicketRoutes*, WaitingRoutes*, Entrance*>;

/// Each kind of buyer's route checks what the one before does, and more.
enum class Access : std::uint8_t {
  anyone,
  organiser,
  /// A token, within the account's rate.
  buyer,
  /// Not blocked.
  payer,
  /// Within the network's rate too. Checkout is spared that, as a neighbour could use it up.
  contender,
};

/// The least of the roles that answers a route: a core answers all, and an edge what a worker does.
enum class Reach : std::uint8_t { worker, edge, core };

constexpr std::size_t ordinary_body_limit = std::size_t{16} * 1024;

struct Route {
  std::string_view method;
  /// A name in braces stands for any one segment. `{slug}` is an event's, except after `/presales/`.
  std::string_view path;
  Access access = Access::organiser;
  /// Runs on an event loop. What it throws becomes a problem.
  void (*handle)(const Handlers&, const Call&) = nullptr;
  std::size_t body_limit = ordinary_body_limit;
  Reach reach = Reach::core;
  /// It is refused under overload, since asking again later loses the buyer nothing.
  bool can_wait = false;
};

[[nodiscard]] std::span<const Route> routes();

}  // namespace usher::api
