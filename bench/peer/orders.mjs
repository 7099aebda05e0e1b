// Opens an event on pretix, places paid orders of two tickets through its REST API, and prints how many a
// second: `node orders.mjs URL DATABASE_URL seated|pool COUNT`.
import { execFileSync } from "node:child_process";

const [url, database, kind, count] = process.argv.slice(2);
const timed = Number(count);
// Until every worker has loaded its code and filled its caches.
const untimed = Math.ceil(timed / 4);
// One for each worker, which fills the cores.
const clients = 5;
const rows = 20;
const seatsInRow = 50;
const event = `events/${kind}/`;

const sql = (statement) =>
  execFileSync("psql", ["-qXAt", database, "-c", statement], { encoding: "utf8" });
const token = sql("select token from pretixbase_teamapitoken").trim();

async function ask(method, path, body) {
  const reply = await fetch(`${url}/api/v1/organizers/bench/${path}`, {
    method,
    headers: { Authorization: `Token ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  });
  if (!reply.ok)
    throw new Error(`${method} ${path} answered ${reply.status}: ${await reply.text()}`);
  return reply.json();
}

const range = (length) => Array.from({ length }, (_, index) => index);

function layout() {
  const row = (y) => ({
    row_number: `${y + 1}`,
    seats: range(seatsInRow).map((x) => ({
      seat_guid: `seat-${y * seatsInRow + x}`,
      seat_number: `${x + 1}`,
      position: { x, y },
      category: "Stalls",
    })),
  });
  return {
    name: "Hall",
    categories: [{ name: "Stalls" }],
    size: { width: seatsInRow, height: rows },
    zones: [{ name: "Stalls", position: { x: 0, y: 0 }, rows: range(rows).map(row) }],
  };
}

/** Returns the product's id. */
async function openSale() {
  const starts = new Date(Date.now() + 7 * 86_400_000);
  await ask("POST", "events/", {
    name: { en: kind },
    slug: kind,
    currency: "EUR",
    date_from: starts,
  });
  const item = await ask("POST", `${event}items/`, {
    name: { en: "Ticket" },
    default_price: "25.00",
  });
  // Seats limit themselves, and a quota with no size spares pretix a lock that every order would share.
  const size = kind === "seated" ? null : 50_000;
  await ask("POST", `${event}quotas/`, { name: "All", size, items: [item.id] });
  if (kind === "seated") {
    const plan = await ask("POST", "seatingplans/", { name: "Hall", layout: layout() });
    await ask("PATCH", event, {
      seating_plan: plan.id,
      seat_category_mapping: { Stalls: item.id },
    });
  }
  return item.id;
}

async function order(item, buyer) {
  const seat = (number) => (kind === "seated" ? `seat-${number}` : undefined);
  const placed = await ask("POST", `${event}orders/`, {
    email: `buyer-${buyer}@bench.invalid`,
    status: "p",
    payment_provider: "manual",
    send_email: false,
    positions: [2 * buyer, 2 * buyer + 1].map((number) => ({ item, seat: seat(number) })),
  });
  const whole = placed.positions.filter(
    (position) => Boolean(position.seat) === (kind === "seated"),
  );
  if (placed.status !== "p" || whole.length !== 2)
    throw new Error(`A bad order: ${JSON.stringify(placed)}`);
}

async function orderAll(item, firstBuyer, buyers) {
  let next = firstBuyer;
  const client = async () => {
    while (next < firstBuyer + buyers) await order(item, next++);
  };
  await Promise.all(range(clients).map(client));
}

const item = await openSale();
await orderAll(item, 0, untimed);
sql("analyze");
const start = performance.now();
await orderAll(item, untimed, timed);
const seconds = (performance.now() - start) / 1000;

const paid = await ask("GET", `${event}orders/?status=p&page_size=1`);
if (paid.count !== untimed + timed)
  throw new Error(`pretix has ${paid.count} of ${untimed + timed} orders`);
console.log((timed / seconds).toFixed(1));
