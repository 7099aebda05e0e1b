import type { SaleEvent, StaffOrder } from "../api/types";
import { formatSum, plural } from "../format/numbers";
import { formatDateTime } from "../format/time";

type Entry = StaffOrder["history"][number];

const ACTORS: Record<Entry["by"], string> = {
  staff: "Staff",
  buyer: "The buyer",
  event_cancelled: "Cancelling the event",
};

function describeEntry({ action, by, tickets }: Entry) {
  const deeds = {
    cancel: tickets.length > 0 ? `cancelled ${plural(tickets.length, "ticket")}` : "cancelled",
    refund: "refunded an amount",
    retry: "retried",
  };
  return `${ACTORS[by]} ${deeds[action]}`;
}

export function History({ event, history }: { event: SaleEvent; history: Entry[] }) {
  return (
    <ul class="rows">
      {history.map((entry) => (
        <li key={JSON.stringify(entry)} class="spread">
          <span>
            {describeEntry(entry)}{" "}
            <span class="note">{formatDateTime(entry.at, event.timezone)}</span>
          </span>{" "}
          {entry.amount > 0 && <span class="amount">{formatSum(entry.amount, event)}</span>}
        </li>
      ))}
    </ul>
  );
}
