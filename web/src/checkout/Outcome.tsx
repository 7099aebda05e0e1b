import type { Order, SaleEvent } from "../api/types";
import { Alternatives } from "../choose/Alternatives";
import { HoldRefusal } from "../choose/HoldRefusal";
import { useHold } from "../choose/useHold";
import { formatMoney } from "../format/numbers";
import { choosePath } from "../routes";
import { Announcements, Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { type Purchase, stageOf } from "./purchase";

const WITHOUT_TICKETS = {
  ran_out: {
    icon: "clock",
    title: "Your hold has ended",
    lead: "The tickets have gone back on sale, and you haven’t been charged.",
  },
  declined: {
    icon: "alert",
    title: "Your card was declined",
    lead: "You haven’t been charged. The tickets have gone back on sale, and you can choose again.",
  },
  overdue: {
    icon: "spinner",
    title: "Your payment is still pending",
    lead: "Your bank is taking longer than we could hold the tickets. If the charge comes through, you’ll get them if they’re still free, or a full refund if not.",
  },
  unanswered: {
    icon: "clock",
    title: "Your bank didn’t answer in time",
    lead: "We’ve called the payment off, so you haven’t been charged. The tickets have gone back on sale.",
  },
  cancelled: {
    icon: "info",
    title: "This order was cancelled",
    lead: "Its tickets are no longer valid. Anything you paid is refunded.",
  },
} as const;

function TooLate({ event, order }: { event: SaleEvent; order: Order }) {
  const holding = useHold(event.slug);
  const alternatives = event.seat_choice === "any" ? (order.alternative_seats ?? []) : [];
  const amount = formatMoney(order.total, event);
  const refunded = order.refunded === order.total;
  return (
    <Panel
      icon="clock"
      title="Your payment arrived too late"
      lead="We’re sorry. By the time your bank answered, the tickets had gone to someone else."
    >
      <Announcements>
        <Notice tone="good" title={`${refunded ? "We’ve refunded" : "We’re refunding"} ${amount}`}>
          <p>It all goes back to the card you paid with. There’s nothing you need to do.</p>
        </Notice>
      </Announcements>
      {alternatives.length > 0 && (
        <div class="stack tight">
          <h2>Similar seats</h2>
          <Alternatives event={event} alternatives={alternatives} holding={holding} />
        </div>
      )}
      <HoldRefusal event={event} holding={holding} />
      <a class="button" href={choosePath(event.slug)}>
        Choose other tickets
      </a>
    </Panel>
  );
}

/** A purchase that is out of the buyer's hands. */
export function Outcome({ event, purchase }: { event: SaleEvent; purchase: Purchase }) {
  const stage = stageOf(purchase);
  if (stage === "too_late" && purchase.order)
    return <TooLate event={event} order={purchase.order} />;
  if (stage in WITHOUT_TICKETS) {
    return (
      <Panel {...WITHOUT_TICKETS[stage as keyof typeof WITHOUT_TICKETS]}>
        {stage !== "overdue" && (
          <a class="button" href={choosePath(event.slug)}>
            Choose again
          </a>
        )}
      </Panel>
    );
  }
  return (
    <Panel
      icon="spinner"
      title="Your payment is pending"
      lead="We’re waiting for your bank, and holding your tickets meanwhile. Please don’t pay again."
    >
      <p class="note">It’s safe to reload or close this page. We’ll email your tickets too.</p>
    </Panel>
  );
}
