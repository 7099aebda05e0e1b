import { leave } from "../api/sale";
import { Ended } from "../event/Ended";
import { endingOf } from "../event/offers";
import { plural } from "../format/numbers";
import { eventPath, redirect, ticketsPath } from "../routes";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Countdown, Deadline } from "../ui/timers";
import { useAction } from "../ui/useAction";
import { Basket } from "./Basket";
import { BestAvailable } from "./BestAvailable";
import type { Room } from "./readRoom";
import type { Holding } from "./useHold";

interface Props {
  room: Room;
  holding: Holding;
  refresh: () => Promise<void>;
}

function GiveUpTurn({ slug }: { slug: string }) {
  const giveUp = useAction(async () => {
    if (!confirm("Give up your turn? To come back you’d join the end of the line.")) return;
    await leave(slug);
    await redirect(eventPath(slug));
  });
  return (
    <>
      <Failure error={giveUp.error} />
      <Button kind="quiet" busy={giveUp.busy} onClick={giveUp.run}>
        Give up my turn
      </Button>
    </>
  );
}

/** The ways to choose tickets, or the reason why there is nothing to choose. */
export function Choosing({ room, holding, refresh }: Props) {
  const { event, status, hold, ticketsOwned, turnEndsAt } = room;
  if (hold) return <Basket event={event} hold={hold} refresh={refresh} />;
  if (endingOf(status)) return <Ended status={status} />;
  if (status.state === "before_open") {
    return (
      <Panel icon="check" title="You’re ready" lead="Tickets will appear here when the sale opens.">
        <Countdown until={event.opens_at} label="Time until the sale opens" />
      </Panel>
    );
  }
  if (ticketsOwned >= event.max_per_buyer) {
    const lead = `The limit is ${plural(event.max_per_buyer, "ticket")} each.`;
    return (
      <Panel icon="ticket" title="You have all your tickets" lead={lead}>
        <a class="button" href={ticketsPath(event.slug)}>
          Show my tickets
        </a>
      </Panel>
    );
  }
  const seated = Object.keys(event.prices).length > 0;
  return (
    <>
      <Panel
        title="Choose your tickets"
        lead={seated && "We’ll find the best seats side by side. You see them before you pay."}
      >
        {turnEndsAt && <Deadline until={turnEndsAt} label="Your turn ends in" />}
        <BestAvailable room={room} holding={holding} />
      </Panel>
      {turnEndsAt && <GiveUpTurn slug={event.slug} />}
    </>
  );
}
