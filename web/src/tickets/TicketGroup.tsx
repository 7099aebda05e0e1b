import { EventHeading } from "../event/EventHeading";
import { calendarPath, orderPath } from "../routes";
import { Icon } from "../ui/Icon";
import { paletteOf } from "../ui/palette";
import { TicketCard } from "./TicketCard";
import type { EventTickets } from "./wallet";

export function TicketGroup({ event, tickets }: EventTickets) {
  const orders = [...new Set(tickets.map(({ order }) => order))];
  return (
    <section class="ticket-group themed" style={paletteOf(event.color)}>
      <EventHeading event={event} />
      <ul class="tickets">
        {tickets.map((ticket, index) => (
          <TicketCard
            key={ticket.id}
            event={event}
            ticket={ticket}
            ordinal={`${index + 1} of ${tickets.length}`}
          />
        ))}
      </ul>
      <div class="actions">
        <a class="button secondary" href={`/v1/events/${event.slug}/tickets.pdf`}>
          <Icon name="download" />
          Download PDF
        </a>
        <a class="button secondary" href={calendarPath(event.slug)}>
          <Icon name="calendar" />
          Add to calendar
        </a>
        {orders.map((order, index) => (
          <a key={order} class="button secondary" href={orderPath(event.slug, order)}>
            <Icon name="receipt" />
            Receipt{orders.length > 1 && ` ${index + 1}`}
            {event.buyer_cancellation && " and cancellation"}
          </a>
        ))}
      </div>
    </section>
  );
}
