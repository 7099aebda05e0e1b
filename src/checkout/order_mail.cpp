#include "checkout/order_mail.hpp"

#include <fmt/format.h>

#include "accounts/buyers.hpp"
#include "checkout/printing.hpp"
#include "checkout/purchases.hpp"
#include "sale/events.hpp"

namespace usher {
namespace {

/// `event_url` may be empty.
using Writing = std::optional<Mail> (*)(const Event& event, const Purchase& purchase,
                                        const std::string& event_url);

std::string describe(const std::vector<PlaceLine>& place) {
  std::vector<std::string> parts;
  parts.reserve(place.size());
  for (const auto& [label, value] : place) parts.push_back(fmt::format("{}: {}", label, value));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string heading(const Event& event) {
  const auto show = show_of(event);
  return fmt::format("{}\n{}\n{}", show.name, format_local_time(show.starts_at, show.timezone),
                     show.venue_name.empty() ? "" : show.venue_name + "\n");
}

std::string footing(const Event& event, const Order& order) {
  const bool is_test = event.settings.payments == Payments::test;
  return fmt::format("\nOrder {}\n{}", order.id.text(), is_test ? "This was a test. No money moved.\n" : "");
}

std::optional<Mail> confirmation(const Event& event, const Purchase& purchase, const std::string& event_url) {
  if (purchase.tickets.empty()) return std::nullopt;
  const auto& currency = event.settings.currency;
  auto text =
      "You are going. Your tickets are in the attached PDF: show them at the door, on your phone\n"
      "or on paper. Each code lets one person in, so keep them to yourself.\n\n" +
      heading(event);
  for (const auto& ticket : purchase.tickets) {
    text += fmt::format("\n{} ({})\nCode: {}\n", describe(place_of(event, ticket.seat, ticket.pool)),
                        format_money(ticket.amount, currency),
                        event.ticket_key.code(ticket.facts(event.settings)));
  }
  text += fmt::format("\nTotal paid: {}\n", format_money(purchase.order.total, currency));
  if (!event_url.empty()) text += fmt::format("\nYour tickets are also at {}/tickets\n", event_url);
  return Mail{.subject = "Your tickets for " + event.settings.name,
              .text = text + footing(event, purchase.order),
              .attachments = {{"tickets.pdf", "application/pdf", print_tickets(event, purchase.tickets)},
                              {"event.ics", "text/calendar", calendar_of(event, purchase.order.created_at)}}};
}

std::optional<Mail> refund(const Event& event, const Purchase& purchase, const std::string& event_url) {
  auto text = fmt::format(
      "We are sorry. Your payment took so long to arrive that your tickets could no longer be kept.\n"
      "All of it, {}, is being refunded to the way you paid. You need do nothing.\n\n{}",
      format_money(purchase.order.charged, event.settings.currency), heading(event));
  if (!event_url.empty()) text += fmt::format("\nSee what is still on sale at {}\n", event_url);
  return Mail{.subject = "Your refund for " + event.settings.name,
              .text = text + footing(event, purchase.order)};
}

Composer composer(Venues& venues, const std::string& public_url, Writing write) {
  return [&venues, public_url, write](db::Connection& connection, std::optional<EventId> event_id,
                                      std::string_view payload) -> std::optional<Mail> {
    const auto buyer = find_buyer(connection, BuyerId::parse(payload.substr(0, 32)).value());
    if (!buyer || !can_receive_mail(buyer->email)) return std::nullopt;
    const auto event = load_event(connection, venues, event_id.value());
    const auto purchases =
        read_purchases(connection, event->id, buyer->id, {.only = OrderId::parse(payload.substr(32))});
    if (purchases.empty()) return std::nullopt;
    auto mail = write(*event, purchases.front(),
                      public_url.empty() ? "" : public_url + "/events/" + event->settings.slug);
    if (mail) mail->to = buyer->email;
    return mail;
  };
}

}  // namespace

std::string mail_payload(const Order& order) { return order.owner.buyer.text() + order.id.text(); }

std::map<std::string, Composer> order_composers(Venues& venues, const std::string& public_url) {
  return {{std::string{confirmation_mail}, composer(venues, public_url, confirmation)},
          {std::string{refund_mail}, composer(venues, public_url, refund)}};
}

}  // namespace usher
