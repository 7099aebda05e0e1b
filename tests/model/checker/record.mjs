// Ways of looking at one sale's record. Nothing in checker/ reads a clock, a file or a server.

/** How far a server's idea of the database's time may be off. */
export const marginMs = 1000;

export function groupBy(things, keyOf) {
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(thing);
  }
  return groups;
}

export const sum = (things) => things.reduce((total, { amount }) => total + amount, 0);
export const earliest = (things, field) => Math.min(...things.map((thing) => thing[field]));
export const isOk = ({ outcome }) => outcome === "ok";
export const mayHaveActed = ({ outcome }) => outcome !== "refused";
export const isLive = ({ status }) => status !== "cancelled";
export const isOpen = ({ status }) => status === "pending" || status === "requires_action";

const showsOrder = ["order", "look_at_order", "cancel", "refund", "retry"];

function holdIn({ kind, reply }) {
  if (kind === "hold" || kind === "look_at_hold") return reply;
  return kind === "wait" || kind === "look_for_offer" ? reply.hold : undefined;
}

export class SaleRecord {
  /**
   * A sighting is `{thing, who, start, end}`: the thing was so at some moment between the two.
   * `holds`, `orders` and `tickets` map ids to sightings. The final reading is the last of them.
   */
  constructor(sale, { history, final, finalAt }) {
    Object.assign(this, sale, { final: final[sale.slug] });
    this.operations = history.filter(({ event }) => event === sale.slug);
    this.#about = groupBy(this.operations, ({ kind, about, who }) => {
      return `${kind} ${about?.ticket ?? about?.order ?? about?.hold ?? who}`;
    });

    const answers = this.operations.filter(isOk);
    const sighting = ({ who, start, end }, thing) => ({ thing, who, start, end });
    const atTheEnd = { who: "staff", start: finalAt, end: finalAt };
    const holds = answers.filter(holdIn).map((answer) => sighting(answer, holdIn(answer)));
    const orders = [
      ...answers.filter(({ kind }) => showsOrder.includes(kind)).map((a) => sighting(a, a.reply)),
      ...this.final.orders.map((order) => sighting(atTheEnd, order)),
    ];
    const tickets = orders.flatMap((seen) => seen.thing.tickets.map((t) => sighting(seen, t)));
    const byId = (sightings) => groupBy(sightings, ({ thing }) => thing.id);
    Object.assign(this, { holds: byId(holds), orders: byId(orders), tickets: byId(tickets) });

    const finalTickets = this.final.orders.flatMap((order) => order.tickets);
    this.finalOrders = new Map(this.final.orders.map((order) => [order.id, order]));
    this.finalTickets = new Map(finalTickets.map((ticket) => [ticket.id, ticket]));
    this.ordersOfHold = groupBy(this.final.orders, ({ hold }) => hold);
  }

  #about;

  /** Every try of this kind about a ticket, order or hold, or else by a buyer. */
  tries(kind, id) {
    return this.#about.get(`${kind} ${id}`) ?? [];
  }

  /** The tries that may have cancelled a ticket. */
  cancellationsOf({ id, order }) {
    const covers = ({ body }) => body.tickets?.includes(id) ?? true;
    return this.tries("cancel", order).filter(mayHaveActed).filter(covers);
  }
}
