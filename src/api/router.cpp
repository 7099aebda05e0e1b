#include "api/router.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "accounts/buyer_token.hpp"
#include "api/change_recorder.hpp"
#include "api/request_log.hpp"
#include "api/staff_access.hpp"
#include "http/loop.hpp"
#include "http/text.hpp"

namespace usher::api {
namespace {

struct Match {
  const Route* route = nullptr;
  std::string_view slug;
  std::string_view id;
};

std::optional<Match> match(const Route& route, std::string_view path) {
  Match found{.route = &route};
  auto pattern = route.path;
  for (auto brace = pattern.find('{'); brace != std::string_view::npos; brace = pattern.find('{')) {
    if (!path.starts_with(pattern.substr(0, brace))) return std::nullopt;
    const auto segment = path.substr(brace, path.find('/', brace) - brace);
    if (segment.empty()) return std::nullopt;
    const bool is_event = pattern.substr(0, brace).ends_with("/events/");
    (is_event ? found.slug : found.id) = segment;
    path.remove_prefix(brace + segment.size());
    pattern.remove_prefix(pattern.find('}') + 1);
  }
  return path == pattern ? std::optional{found} : std::nullopt;
}

std::optional<Match> find_route(const http::Request& request) {
  for (const auto& route : routes()) {
    if (route.method != request.method) continue;
    if (auto found = match(route, request.path)) return found;
  }
  return std::nullopt;
}

http::Response no_such_event(const Catalog& catalog) {
  return catalog.is_complete() ? problem(404, "There is no event with this slug")
                               : problem(503, "No such event is known, but a shard is away");
}

http::Response from_another_site() { return problem(403, "The request comes from another site's page"); }

}  // namespace

std::string_view bearer_of(const http::Request& request) {
  constexpr std::string_view scheme = "bearer ";
  const auto value = request.header("Authorization");
  return http::same_word(value.substr(0, scheme.size()), scheme) ? value.substr(scheme.size()) : "";
}

bool Router::is_for_edges(const http::Request& request) const {
  return parts_.for_edges != nullptr && request.path.starts_with("/internal/");
}

std::size_t Router::body_limit(const http::Request& head) {
  if (is_for_edges(head)) return parts_.for_edges->body_limit(head);
  const auto found = find_route(head);
  // Enough for a mistyped key to get a 401 on an ordinary plan, and no invitation to fill the memory.
  constexpr std::size_t without_key = std::size_t{1024} * 1024;
  if (!found) return ordinary_body_limit;
  const auto limit = found->route->body_limit;
  if (limit <= without_key) return limit;
  return actor_of(head) ? limit : without_key;
}

bool Router::is_trusted(const http::Request& head) {
  // Only an edge may bring more than an ordinary body there.
  if (is_for_edges(head)) return true;
  const auto found = find_route(head);
  return actor_of(head) || (found && found->route->access == Access::scanner &&
                            parts_.signer.verify(TokenKind::scanner, bearer_of(head), found->slug));
}

http::Response Router::refusal(int status, std::string_view cause) {
  return unrouted(problem(status, cause));
}

void Router::handle(const http::Exchange& exchange) {
  const auto found = find_route(exchange.request());
  if (!found && is_for_edges(exchange.request())) return parts_.for_edges->handle(exchange);
  if (!found) return exchange.send(unrouted(page_or_problem(exchange.request()), &exchange.request()));
  if (found->route->reach > parts_.reach) {
    return parts_.forward ? parts_.forward(exchange, found->slug)
                          : exchange.send(unrouted(problem(404, "A worker has no API"), &exchange.request()));
  }
  Call call{
      .exchange = exchange, .tally = &parts_.tallies[found->route - routes().data()], .id_text = found->id};
  if (found->route->can_wait && http::Loop::should_shed()) {
    static const auto overloaded = problem(503, "The server is overloaded. Your place is safe", Seconds{10});
    return call.send(overloaded);
  }
  if (auto refusal = check_access(*found->route, found->slug, call)) {
    call.send(std::move(*refusal));
    return;
  }
  if (dispatch(*found->route, found->slug, call)) return;

  // Another process may have made or published the event a moment ago.
  const bool will_retry =
      parts_.catalog.is_current() && parts_.catalog.after_refresh([this, found, call]() mutable {
        if (dispatch(*found->route, found->slug, call)) return;
        // An edge has its news from a core that may itself be behind, so only a core can say no.
        parts_.forward ? parts_.forward(call.exchange, found->slug)
                       : call.send(no_such_event(parts_.catalog));
      });
  if (!will_retry) call.send(no_such_event(parts_.catalog));
}

std::optional<http::Response> Router::check_access(const Route& route, std::string_view slug,
                                                   Call& call) const {
  const auto& request = call.request();
  auto token = bearer_of(request);
  if (route.access == Access::scanner) {
    if (const auto id = parts_.signer.verify(TokenKind::scanner, token, slug)) {
      call.scanner = ScannerId::from_bytes(*id);
      return std::nullopt;
    }
  }
  if (is_for_staff(route.access)) return check_staff(route, slug, call);
  // Another site can make a browser send cookies, but not a header.
  call.by_cookie = token.empty();
  if (call.by_cookie && (request.method != "GET" || !request.header("Upgrade").empty()) &&
      parts_.site.is_foreign(request)) {
    return from_another_site();
  }
  if (route.access == Access::anyone) return std::nullopt;

  if (call.by_cookie) token = request.cookie("usher_token");
  const auto claims = read_buyer_token(parts_.signer, token, parts_.clock.now());
  if (!claims) {
    return problem(401, token.empty() ? "Sign in, and send your token as `Authorization: Bearer TOKEN`"
                                      : "The token is wrong or has expired");
  }
  call.caller = claims->caller;
  call.vouched = claims->vouched;
  call.domain = claims->domain;
  const auto refusal = check_conduct(route.access, call);
  return refusal ? std::optional{problem(*refusal)} : std::nullopt;
}

std::shared_ptr<const Actor> Router::actor_of(const http::Request& request) const {
  const auto key = bearer_of(request);
  return key.empty() ? parts_.keyring.of_session(request.cookie(staff_cookie), parts_.clock.now())
                     : parts_.keyring.of_key(key);
}

std::optional<http::Response> Router::check_staff(const Route& route, std::string_view slug,
                                                  Call& call) const {
  call.by_cookie = bearer_of(call.request()).empty();
  call.actor = actor_of(call.request());
  if (!call.actor) {
    return problem(401, call.by_cookie ? "Sign in, or send an API key as `Authorization: Bearer KEY`"
                                       : "The API key is wrong, or has been revoked");
  }
  if (call.by_cookie && parts_.site.is_foreign(call.request())) return from_another_site();
  // A key for one event needs that event's plan.
  if (const auto& own = call.actor->event;
      own && route.method == "GET" && route.path.starts_with("/v1/admin/venues/")) {
    const auto sale = parts_.catalog.find(*own);
    if (sale && sale->event->settings.venue == call.id<VenueId>()) slug = *own;
  }
  const auto objection = objection_to(*call.actor, route, slug);
  return objection ? std::optional{problem(403, *objection)} : std::nullopt;
}

std::optional<Refusal> Router::check_conduct(Access access, const Call& call) const {
  const auto too_many = [](const char* source, Duration wait) {
    return Refusal{
        .reason = Reason::rate_limited, .subject = source, .retry_after = std::chrono::ceil<Seconds>(wait)};
  };
  auto& guard = parts_.guard;
  // The account first, so that one script cannot use up its neighbours' rate.
  if (const auto wait = guard.limit_account(call.caller.entrant)) return too_many("account", *wait);
  if (access >= Access::payer && guard.blocks.contains(call.caller.entrant))
    return Refusal{.reason = Reason::blocked};
  if (access < Access::contender || call.vouched) return std::nullopt;
  if (const auto wait = guard.limit_network(parts_.site.client_of(call.request())))
    return too_many("network", *wait);
  return std::nullopt;
}

bool Router::dispatch(const Route& route, std::string_view slug, Call& call) const {
  if (!slug.empty()) {
    call.sale = parts_.catalog.find(slug);
    if (!call.sale || (call.event().settings.draft && !is_for_staff(route.access))) return false;
  }
  const auto act = [this, &route](const Call& call) {
    try {
      route.handle(parts_.handlers, call);
    } catch (const std::exception&) {
      call.send(problem_from_exception());
    }
  };
  ChangeRecorder::is_logged(route, call.request()) ? parts_.changes->record(route, call, act) : act(call);
  return true;
}

http::Response Router::page_or_problem(const http::Request& request) const {
  std::vector<std::string_view> methods;
  if (const auto* page = parts_.pages.find(request.path)) {
    if (request.method == "GET") return page->to(request);
    methods.emplace_back("GET");
  }
  for (const auto& route : routes()) {
    if (match(route, request.path)) methods.push_back(route.method);
  }
  if (methods.empty()) return problem(404, "There is nothing at this path");
  const auto allowed = fmt::format("{}", fmt::join(methods, ", "));
  auto response = problem(405, "This path takes only " + allowed);
  response.add_header("Allow", allowed);
  return response;
}

}  // namespace usher::api
