import { secondsUntil, syncClock } from "../api/clock";
import { clamp } from "../api/pacing";
import { listPresales } from "../api/presales";
import { getEvent, getStatus } from "../api/sale";
import type { Presale, SaleEvent, Status } from "../api/types";
import { usePoll } from "../api/usePoll";
import { Artwork } from "../event/Artwork";
import "../event/event-page.css";
import { endingOf } from "../event/offers";
import { PriceList } from "../event/PriceList";
import { SaleCard } from "../event/SaleCard";
import { OrganiserMessage, SaleNews } from "../event/SaleNews";
import { WhenAndWhere } from "../event/WhenAndWhere";
import { PresaleCard } from "../presale/PresaleCard";
import { calendarPath, currentSlug } from "../routes";
import { Icon } from "../ui/Icon";
import { Shell } from "../ui/Shell";
import { showPage } from "../ui/showPage";
import { Title } from "../ui/Title";

interface Sale {
  event: SaleEvent;
  status: Status;
}

async function read(): Promise<Sale> {
  const [event, status] = await Promise.all([getEvent(currentSlug()), getStatus(currentSlug())]);
  return { event, status };
}

const secondsUntilNext = ({ event, status }: Sale) =>
  status.state === "before_open" ? clamp(secondsUntil(event.opens_at) / 2, 2, 60) : 15;

function EventPage({ first, presales }: { first: Sale; presales: Presale[] }) {
  const { latest, failing } = usePoll({ read, secondsUntilNext }, first);
  const { event, status } = latest;
  return (
    <Shell color={event.color}>
      <div class="hero">
        <Artwork event={event} />
      </div>
      <div class="columns event-page">
        <div class="stack">
          <Title large>{event.name}</Title>
          <WhenAndWhere event={event} />
        </div>
        <div class="stack sale">
          {!endingOf(status) &&
            presales.map((presale) => <PresaleCard key={presale.slug} presale={presale} />)}
          <SaleCard event={event} status={status} />
          <SaleNews status={status} failing={failing} />
          <OrganiserMessage status={status} />
          <PriceList event={event} status={status} />
        </div>
        <div class="stack loose">
          {event.description && (
            <p class="description prose" dir="auto">
              {event.description}
            </p>
          )}
          {status.state !== "cancelled" && (
            <a class="button secondary" href={calendarPath(event.slug)}>
              <Icon name="calendar" />
              Add to calendar
            </a>
          )}
        </div>
      </div>
    </Shell>
  );
}

showPage(async () => {
  // The sale must not depend on the presales, which are in another database.
  const listing = listPresales(currentSlug()).catch(() => []);
  const [first, presales] = await Promise.all([read(), listing, syncClock()]);
  return <EventPage first={first} presales={presales} />;
});
