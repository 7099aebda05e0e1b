import { syncClock } from "../api/clock";
import { type Source, usePoll } from "../api/usePoll";
import { Choosing } from "../choose/Choosing";
import { type Room, readRoom } from "../choose/readRoom";
import { SectionCounts } from "../choose/SectionCounts";
import { useHold } from "../choose/useHold";
import { Journey } from "../event/Journey";
import { endingOf } from "../event/offers";
import { SaleNews } from "../event/SaleNews";
import { currentSlug } from "../routes";
import { showPage } from "../ui/showPage";

const source: Source<Room> = {
  read: (previous) => readRoom(currentSlug(), previous),
  secondsUntilNext: ({ status }) => (endingOf(status) ? 60 : 2),
};

function ChoosingPage({ first }: { first: Room }) {
  const { latest: room, failing, refresh } = usePoll(source, first);
  const { event, status } = room;
  const holding = useHold(event.slug, refresh);
  const counts = !endingOf(status) && <SectionCounts event={event} status={status} />;
  return (
    <Journey event={event} step="Choose" aside={counts}>
      <SaleNews status={status} failing={failing} />
      <Choosing room={room} holding={holding} refresh={refresh} />
    </Journey>
  );
}

showPage(async () => {
  const [first] = await Promise.all([source.read(), syncClock()]);
  return <ChoosingPage first={first} />;
});
