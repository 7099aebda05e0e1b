#include "api/ticket_routes.hpp"

#include "api/paging.hpp"
#include "api/views.hpp"
#include "checkout/printing.hpp"
#include "tickets/qr.hpp"

namespace usher::api {

void TicketRoutes::list_tickets(const Call& call) const {
  call.hand_to(reading, [this, page = Page{call.request()}](const Call& call, db::Connection& connection) {
    const auto event = call.sale ? std::optional{call.event().id} : std::nullopt;
    const auto sales = call.sale ? std::vector{call.sale} : catalog.all();
    json::array tickets;
    for (const auto& ticket :
         read_tickets(connection, event, call.caller.buyer, page.selection<TicketId>())) {
      const auto sale =
          std::ranges::find(sales, ticket.event, [](const auto& known) { return known->event->id; });
      if (sale == sales.end()) throw db::Error{"The catalog has not yet seen a ticket's event"};
      auto shown = view(*(*sale)->event, ticket);
      shown["event"] = (*sale)->event->settings.slug;
      tickets.push_back(std::move(shown));
    }
    call.send(json_reply(page.list(std::move(tickets))));
  });
}

void TicketRoutes::show_qr(const Call& call) const {
  call.hand_to(printing, [](const Call& call, db::Connection& connection) {
    const auto& event = call.event();
    const auto found = read_tickets(connection, event.id, call.caller.buyer, {.only = call.id<TicketId>()});
    call.send(found.empty()
                  ? problem(404, "You have no valid ticket with this id")
                  : private_reply(qr_svg(event.ticket_key.code(found.front().facts(event.settings))),
                                  "image/svg+xml"));
  });
}

void TicketRoutes::print(const Call& call) const {
  call.hand_to(printing, [](const Call& call, db::Connection& connection) {
    const auto& event = call.event();
    const auto tickets = read_tickets(connection, event.id, call.caller.buyer);
    if (tickets.empty()) {
      call.send(problem(404, "You have no tickets for this event"));
      return;
    }
    auto response = private_reply(print_tickets(event, tickets), "application/pdf");
    response.add_header("Content-Disposition",
                        fmt::format("attachment; filename=\"{}-tickets.pdf\"", event.settings.slug));
    call.send(std::move(response));
  });
}

}  // namespace usher::api
