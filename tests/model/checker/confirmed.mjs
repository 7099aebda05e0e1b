// Promises 3 and 4: what a reply confirmed is still so for every later request, at either server.
import { earliest, groupBy, isLive, isOk, isOpen, marginMs, mayHaveActed } from "./record.mjs";

/** A charge is never ignored, so an order that has ended without one may yet be too late. */
const successors = {
  paid: ["cancelled"],
  failed: ["paid", "cancelled", "too_late"],
  cancelled: ["too_late"],
  too_late: [],
};

function isOrderUndone(before, after) {
  if (after.refunded < before.refunded || after.tickets.length < before.tickets.length) return true;
  if (isOpen(before) || after.status === before.status) return false;
  return !successors[before.status].includes(after.status);
}

const isTicketUndone = (before, after) => !isLive(before) && isLive(after);
const isHoldUndone = (before, after) =>
  (before.status === "bought" && after.status !== "bought") ||
  (before.status === "ended" && after.status === "live");

function* checkSightings(name, sightingsById, isUndone) {
  for (const [id, sightings] of sightingsById) {
    for (const before of sightings) {
      const undoes = ({ start, thing }) => start > before.end && isUndone(before.thing, thing);
      const after = sightings.find(undoes);
      if (after)
        yield ["undone", `${name} ${id} at ${after.start} is behind what it was at ${before.end}`];
    }
  }
}

function* checkSurvivors(sale) {
  for (const id of sale.orders.keys()) if (!sale.finalOrders.has(id)) yield ["lost", `order ${id}`];
  for (const [id, [{ thing }]] of sale.tickets) {
    const last = sale.finalTickets.get(id);
    const isTaken = !last || (!isLive(last) && sale.cancellationsOf(last).length === 0);
    if (isTaken || last.seat?.id !== thing.seat?.id) yield ["lost", `ticket ${id}`];
  }
  const transfers = new Set(sale.final.transfers.map(({ id }) => id));
  for (const operation of sale.operations) {
    const { kind, about, reply, status, who } = operation;
    // Every id that the workload names came from a reply.
    if (status === 404 && about) yield ["lost", `${operation.path} is not found`];
    if (!isOk(operation)) continue;
    const ticket = sale.finalTickets.get(about?.ticket);
    if (kind === "send" && !transfers.has(reply.id)) yield ["lost", `transfer ${reply.id}`];
    if (kind === "accept" && ticket?.buyer !== who)
      yield ["lost", `the transfer of ${about.ticket}`];
    if (reply.result === "admitted" && !ticket?.scanned_at)
      yield ["lost", `the entry of ${about.ticket}`];
  }
}

/** A hold can be ordered for exactly as long as it was promised. */
function* checkFirstOrders(sale) {
  for (const [id, [{ thing, who }]] of sale.holds) {
    const [tries] = groupBy(sale.tries("order", id), ({ key }) => key).values();
    if (!tries) continue;
    const expiry = Date.parse(thing.expires_at);
    const abandons = sale.tries("abandon", id);
    const hasEndedBy = Math.min(expiry + 1, earliest(abandons.filter(isOk), "end"));
    if (tries.some(isOk) && tries[0].start > hasEndedBy) yield ["ended_hold_sold", `hold ${id}`];

    const releases = [...abandons, ...sale.tries("leave", who)].filter(mayHaveActed);
    const standsUntil = Math.min(expiry, earliest(releases, "start"));
    const isTurnedAway = ({ reply, end }) => reply?.code === "hold_expired" && end < standsUntil;
    if (!tries.some(isOk) && tries.some(isTurnedAway)) yield ["lost", `hold ${id} ended early`];
  }
}

/** A pass serves until its time, unless its buyer has ordered or left. */
function* checkPasses(sale) {
  for (const { kind, who, reply, start, end } of sale.operations) {
    if (kind !== "hold" || reply?.code !== "pass_required") continue;
    const endings = sale.operations.filter((other) => {
      return other.who === who && ["order", "leave"].includes(other.kind);
    });
    if (earliest(endings, "start") < end) continue;
    const isInForce = (pass) =>
      pass.end < start && end < Date.parse(pass.reply.expires_at) - marginMs;
    if (sale.tries("pass", who).filter(isOk).some(isInForce))
      yield ["lost", `the pass of buyer ${who}`];
  }
}

/** A key makes one thing, and once it has, every repeat answers with that. */
function* checkKeys({ operations }) {
  for (const [key, tries] of groupBy(operations, (operation) => operation.key)) {
    const answers = tries.filter(isOk);
    if (key === undefined || answers.length === 0) continue;
    const madeBy = earliest(answers, "end");
    const isDenied = tries.some(({ outcome, start }) => outcome === "refused" && start > madeBy);
    const isMadeTwice =
      answers.filter(({ status }) => status === 201).length > 1 ||
      answers.some(({ reply }) => reply.id !== answers[0].reply.id);
    const isOwnRival = tries.some(({ reply }) => {
      return reply?.code && [reply.hold, reply.order].includes(answers[0].reply.id);
    });
    if (isDenied || isMadeTwice || isOwnRival)
      yield ["key_forgotten", `${tries[0].kind} with key ${key}`];
  }
}

export function* checkConfirmed(sale) {
  yield* checkSightings("hold", sale.holds, isHoldUndone);
  yield* checkSightings("order", sale.orders, isOrderUndone);
  yield* checkSightings("ticket", sale.tickets, isTicketUndone);
  yield* checkSurvivors(sale);
  yield* checkFirstOrders(sale);
  yield* checkPasses(sale);
  yield* checkKeys(sale);
}
