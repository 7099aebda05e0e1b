#include "api/organiser_routes.hpp"

#include "api/order_views.hpp"
#include "api/views.hpp"
#include "base/utf8.hpp"
#include "sale/events.hpp"
#include "sale/pictures.hpp"
#include "venue/import.hpp"

namespace usher::api {
namespace {

std::string read_venue_name(const http::Request& request) {
  constexpr std::size_t longest = 200;
  const auto name = request.parameter("name").value_or("");
  if (name.empty() || name.size() > longest || name.contains('\0') || !is_utf8(name)) {
    throw InvalidInput{"`?name=` must give the venue's name, in 1 to {} bytes of UTF-8", longest};
  }
  return name;
}

Import read_plan(const http::Request& request) {
  const auto type = request.media_type();
  if (type == "text/csv") return import_csv(request.body);
  if (type == "application/json") return import_pretix(request.body);
  throw InvalidInput{"Content-Type must be text/csv, or application/json for a pretix plan"};
}

}  // namespace

json::value OrganiserRoutes::settings_in(const Call& call) const {
  auto document = call.body();
  if (const auto payments = Field{document}["payments"];
      payments && !has_stripe && payments.choice<Payments>() == Payments::stripe) {
    payments.refuse("cannot be \"stripe\" until the server has --stripe-secret-key and Stripe's other keys");
  }
  return document;
}

void OrganiserRoutes::send_once_visible(const Call& call, const http::Response& response) const {
  if (!catalog.after_refresh([call, response] { call.send(response); })) call.send(response);
  catalog.nudge();
}

void OrganiserRoutes::send_event(const Call& call, db::Connection& connection,
                                 const Outcome<EventId>& changed, int status) const {
  if (changed) {
    send_once_visible(call, json_reply(view(*load_event(connection, venues, *changed)), status));
  } else {
    call.refuse(changed.error());
  }
}

void OrganiserRoutes::import_venue(const Call& call) const {
  call.hand_to(
      reporting, [name = read_venue_name(call.request())](const Call& call, db::Connection& connection) {
        const auto [layout, warnings] = read_plan(call.request());
        call.send(json_reply(
            json::object{{"id", save_venue(connection, name, layout).text()},
                         {"seat_count", layout.seats.size()},
                         {"categories", json::array(layout.categories.begin(), layout.categories.end())},
                         {"warnings", json::array(warnings.begin(), warnings.end())}},
            201));
      });
}

void OrganiserRoutes::create_event(const Call& call) const {
  call.hand_to(organising, [this](const Call& call, db::Connection& connection) {
    send_event(call, connection, usher::create_event(connection, venues, settings_in(call)), 201);
  });
}

void OrganiserRoutes::show_event(const Call& call) { call.send(json_reply(view(call.event()))); }

void OrganiserRoutes::change_event(const Call& call) const {
  call.hand_to(organising, [this](const Call& call, db::Connection& connection) {
    send_event(call, connection, patch_event(connection, venues, call.event().id, settings_in(call)), 200);
  });
}

void OrganiserRoutes::replace_picture(const Call& call) const {
  call.hand_to(organising, [this](const Call& call, db::Connection& connection) {
    set_picture(connection, call.event().id,
                checked_picture(call.request().media_type(), call.request().body));
    send_event(call, connection, call.event().id, 200);
  });
}

void OrganiserRoutes::remove_picture(const Call& call) const {
  call.hand_to(organising, [this](const Call& call, db::Connection& connection) {
    set_picture(connection, call.event().id, std::nullopt);
    send_once_visible(call, no_content());
  });
}

void OrganiserRoutes::audit(const Call& call) const {
  call.hand_to(reporting, [this](const Call& call, db::Connection& connection) {
    call.send(json_reply(view(audit_event(connection, venues, call.event().id))));
  });
}

void OrganiserRoutes::cancel_event(const Call& call) const {
  const auto document = call.optional_body();
  const Field body{document};
  body.allow_only({"dry_run"});
  if (body["dry_run"].boolean_or(false)) {
    show_cancellation(call);
    return;
  }
  call.hand_to(organising, [this](const Call& call, db::Connection& connection) {
    usher::cancel_event(connection, call.event().id);
    send_once_visible(call, json_reply(view(cancellation_progress(connection, call.event().id), true)));
  });
}

void OrganiserRoutes::show_cancellation(const Call& call) const {
  call.hand_to(reporting, [](const Call& call, db::Connection& connection) {
    call.send(json_reply(
        view(cancellation_progress(connection, call.event().id), call.event().settings.cancelled)));
  });
}

}  // namespace usher::api
