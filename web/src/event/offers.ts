import type { SaleEvent, Seat, Status } from "../api/types";
import { formatCount } from "../format/numbers";

/** Something on sale at one price: a category of seats, or a pool of general admission. */
export interface Offer {
  key: string;
  kind: "category" | "pool";
  name: string;
  amount: number;
  available: number;
}

/** Dearest first, seats before pools. The order does not depend on what is left. */
export function offersOf(event: SaleEvent, status: Status): Offer[] {
  const offer = (kind: Offer["kind"], name: string, amount: number, available = 0) => ({
    key: `${kind}:${name}`,
    kind,
    name,
    amount,
    available,
  });
  const categories = Object.entries(event.prices).map(([name, amount]) =>
    offer("category", name, amount, status.categories[name]),
  );
  const pools = event.pools.map(({ name, amount }) =>
    offer("pool", name, amount, status.pools[name]),
  );
  return [categories, pools].flatMap((offers) => offers.sort((a, b) => b.amount - a.amount));
}

export const priceOfSeats = ({ prices }: SaleEvent, seats: Seat[]) =>
  seats.reduce((total, { category }) => total + (prices[category] ?? 0), 0);

const ENDINGS: Partial<Record<Status["state"], { title: string; text: string }>> = {
  sold_out: { title: "Sold out", text: "Every ticket has been sold. We’re sorry you missed out." },
  closed: { title: "The sale has closed", text: "Tickets are no longer sold here." },
  cancelled: { title: "Cancelled", text: "The organiser has cancelled this event." },
};

/** Why there is nothing more to wait for, if that is so. */
export const endingOf = (status: Status) => ENDINGS[status.state];

export function describeOffer({ kind, available }: Offer, { state }: Status) {
  const what = kind === "pool" ? "General admission" : "Reserved seat";
  if (state === "before_open" || state === "closed" || state === "cancelled") return what;
  if (state === "sold_out") return `${what} · Sold out`;
  return `${what} · ${available > 0 ? `${formatCount(available)} left` : "None right now"}`;
}
