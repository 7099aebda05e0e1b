import type { Cancellation, SaleEvent } from "../api/types";
import { type Source, usePoll } from "../api/usePoll";
import { WhenAndWhere } from "../event/WhenAndWhere";
import { staffPath } from "../routes";
import { Section } from "../ui/Section";
import { Title } from "../ui/Title";
import { getCancellation, getEvent, listOrders } from "./api";
import { CancelEvent, isFinished } from "./CancelEvent";
import { OrderLink, OrderList, type OrderPage } from "./OrderList";
import { StaffShell } from "./StaffShell";
import { Trouble } from "./Trouble";

interface Books {
  event: SaleEvent;
  troubled: OrderPage;
  orders: OrderPage;
  progress: Cancellation | null;
}

function EventDesk({ source, first }: { source: Source<Books>; first: Books }) {
  const { latest, failing, refresh } = usePoll(source, first);
  const { event, troubled, orders, progress } = latest;
  return (
    <StaffShell failing={failing}>
      <div class="stack tight">
        <p>
          <a href={staffPath()}>All events</a>
        </p>
        <Title>{event.name}</Title>
        <WhenAndWhere event={event} />
      </div>
      <div class="columns">
        <div class="stack">
          <Section title="Needs attention">
            {troubled.data.length === 0 && <p class="muted">No order needs you just now.</p>}
            {troubled.data.map((order) => (
              <Trouble key={order.id} event={event} order={order} refresh={refresh}>
                <p>
                  <OrderLink event={event} order={order} />
                </p>
              </Trouble>
            ))}
            {troubled.next && <p class="note">There are more. They appear as these are settled.</p>}
          </Section>
          <OrderList event={event} orders={orders} />
        </div>
        <div class="stack">
          <Section title="Suspects">
            <p class="muted">Accounts that share a device or a card, or hold without buying.</p>
            <a
              class="button secondary"
              href={staffPath({ event: event.slug, suspects: "shared_device" })}
            >
              Review suspects
            </a>
          </Section>
          <CancelEvent event={event} progress={progress} refresh={refresh} />
        </div>
      </div>
    </StaffShell>
  );
}

/** An event's orders from the cursor `after`, those that need staff, and its cancellation. */
export async function loadEventDesk(slug: string, after?: string) {
  const source: Source<Books> = {
    async read() {
      const [event, troubled, orders, cancellation] = await Promise.all([
        getEvent(slug),
        listOrders(slug, { trouble: true }),
        listOrders(slug, { after }),
        getCancellation(slug),
      ]);
      return { event, troubled, orders, progress: cancellation.cancelled ? cancellation : null };
    },
    secondsUntilNext: ({ progress, troubled }) =>
      troubled.data.length > 0 || (progress && !isFinished(progress)) ? 3 : 10,
  };
  return <EventDesk source={source} first={await source.read()} />;
}
