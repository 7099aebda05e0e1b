#include "sale/settings_json.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/names.hpp"
#include "sale/price_settings.hpp"

namespace usher {
namespace {

constexpr int max_count = 10'000'000;
constexpr int max_seconds = 366 * 24 * 3600;

constexpr std::size_t max_name = 300;

void read_count(const Field& field, int& count) {
  count = static_cast<int>(field.integer_or(count, 1, max_count));
}

void read_seconds(const Field& field, Seconds& time, int min = 1) {
  time = Seconds{field.integer_or(time.count(), min, max_seconds)};
}

Time read_time(const Field& field, const std::string& zone) {
  const auto text = field.text(64);
  try {
    return parse_time(text, zone);
  } catch (const InvalidInput& error) {
    field.refuse(fmt::format("cannot be used. {}", error.what()));
  }
}

Admission read_admission(const Field& field) {
  Admission admission;
  if (!field) return admission;
  if (field["mode"]) admission.mode = field["mode"].choice<AdmissionMode>();
  field.allow_only(
      {"mode", "max_active", "per_second", "pass_seconds", "claim_seconds", "draw_seconds", "hold_attempts"});
  read_count(field["max_active"], admission.max_active);
  read_count(field["per_second"], admission.per_second);
  read_count(field["hold_attempts"], admission.hold_attempts);
  read_seconds(field["pass_seconds"], admission.pass_time);
  read_seconds(field["claim_seconds"], admission.claim_time);
  read_seconds(field["draw_seconds"], admission.draw_time, 0);
  return admission;
}

void read_identity(const Field& event, Settings& settings) {
  settings.slug = event["slug"].text(64);
  if (settings.slug.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    event["slug"].refuse("may have only lower-case letters, digits, `-` and `_`");
  }
  settings.name = event["name"].text(max_name);
  settings.message = event["message"].optional_text(2'000);
  settings.description = event["description"].optional_text(10'000);
  settings.color = event["color"].optional_text(max_name);
  if (const auto& color = settings.color;
      color && (color->size() != 7 || color->front() != '#' || !from_hex(color->substr(1)))) {
    event["color"].refuse("must be a colour like #1a73e8");
  }
}

void read_times(const Field& event, Settings& settings, Time now) {
  settings.timezone = event["timezone"].text(64);
  if (!is_time_zone(settings.timezone))
    event["timezone"].refuse("must be an IANA time zone like Europe/Berlin");
  settings.starts_at = read_time(event["starts_at"], settings.timezone);
  settings.opens_at = event["opens_at"] ? read_time(event["opens_at"], settings.timezone)
                                        : std::chrono::floor<std::chrono::milliseconds>(now);
  if (event["closes_at"]) settings.closes_at = read_time(event["closes_at"], settings.timezone);
}

void read_offer(const Field& event, Settings& settings) {
  settings.currency = event["currency"].text(max_name);
  if (!currency_digits(settings.currency)) event["currency"].refuse("must be an ISO 4217 code like EUR");
  settings.payments = event["payments"].choice<Payments>();
  if (const auto venue = event["venue"]) {
    settings.venue = VenueId::parse(venue.text(max_name));
    if (!settings.venue) venue.refuse("is not the id of a venue");
  }
  read_prices(event, settings);
}

void allow_settings_only(const Field& event) {
  event.allow_only({"slug",
                    "name",
                    "timezone",
                    "currency",
                    "starts_at",
                    "payments",
                    "opens_at",
                    "closes_at",
                    "venue",
                    "prices",
                    "pools",
                    "max_per_buyer",
                    "hold_seconds",
                    "payment_seconds",
                    "payment_attempts",
                    "seat_choice",
                    "draft",
                    "paused",
                    "listed",
                    "message",
                    "description",
                    "color",
                    "admission",
                    "price_types",
                    "fee",
                    "tax",
                    "buyer_cancellation"});
}

Settings read_settings(const Field& event, Time now) {
  allow_settings_only(event);
  Settings settings;
  read_identity(event, settings);
  read_times(event, settings, now);
  read_offer(event, settings);
  read_count(event["max_per_buyer"], settings.max_per_buyer);
  read_count(event["payment_attempts"], settings.payment_attempts);
  read_seconds(event["hold_seconds"], settings.hold_time);
  read_seconds(event["payment_seconds"], settings.payment_time);
  if (event["seat_choice"]) settings.seat_choice = event["seat_choice"].choice<SeatChoice>();
  settings.draft = event["draft"].boolean_or(settings.draft);
  settings.paused = event["paused"].boolean_or(settings.paused);
  settings.listed = event["listed"].boolean_or(settings.listed);
  settings.buyer_cancellation = event["buyer_cancellation"].boolean_or(false);
  settings.admission = read_admission(event["admission"]);
  return settings;
}

/// Only a request that sets the opening is held to this: closing a sale early is always allowed.
void check_window(const Field& request, const Settings& settings) {
  if (request["opens_at"] && settings.closing_time() <= settings.opens_at) {
    request["opens_at"].refuse(settings.closes_at ? "must be before `closes_at`"
                                                  : "must be before `starts_at`, when the sale closes");
  }
}

void merge(json::value& target, const json::value& patch) {
  if (!patch.is_object()) {
    target = patch;
    return;
  }
  if (!target.is_object()) target.emplace_object();
  // A null member reads as absent, so it need not be removed.
  for (const auto& member : patch.get_object()) merge(target.get_object()[member.key()], member.value());
}

json::object admission_json(const Admission& admission) {
  return {{"mode", name_of(admission.mode)},
          {"max_active", admission.max_active},
          {"per_second", admission.per_second},
          {"pass_seconds", admission.pass_time.count()},
          {"claim_seconds", admission.claim_time.count()},
          {"draw_seconds", admission.draw_time.count()},
          {"hold_attempts", admission.hold_attempts}};
}

}  // namespace

json::object to_json(const Settings& settings) {
  json::object event{{"slug", settings.slug},
                     {"name", settings.name},
                     {"timezone", settings.timezone},
                     {"currency", settings.currency},
                     {"payments", name_of(settings.payments)},
                     {"starts_at", format_time(settings.starts_at)},
                     {"opens_at", format_time(settings.opens_at)},
                     {"closes_at", or_null(settings.closes_at, format_time)},
                     {"venue", or_null(settings.venue, &VenueId::text)},

                     {"max_per_buyer", settings.max_per_buyer},
                     {"hold_seconds", settings.hold_time.count()},
                     {"payment_seconds", settings.payment_time.count()},
                     {"payment_attempts", settings.payment_attempts},
                     {"seat_choice", name_of(settings.seat_choice)},
                     {"draft", settings.draft},
                     {"paused", settings.paused},
                     {"listed", settings.listed},
                     {"buyer_cancellation", settings.buyer_cancellation},
                     {"message", or_null(settings.message)},
                     {"description", or_null(settings.description)},
                     {"color", or_null(settings.color)},
                     {"admission", admission_json(settings.admission)}};
  write_prices(settings, event);
  return event;
}

Settings new_settings(const json::value& document, Time now) {
  auto settings = read_settings(Field{document}, now);
  check_window(Field{document}, settings);
  return settings;
}

Settings patched_settings(const Settings& settings, const json::value& patch, Time now) {
  json::value document = to_json(settings);
  merge(document, patch);
  auto patched = read_settings(Field{document}, now);
  if (patched.slug != settings.slug) throw InvalidInput{"`slug` never changes"};
  check_window(Field{patch}, patched);
  return patched;
}

Settings stored_settings(std::string_view text) { return read_settings(Field{parse_json(text)}, Time{}); }

}  // namespace usher
