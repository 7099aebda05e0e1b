// Promise 5, as far as a history shows it: numbers never shift, and in a draw they follow the
// published secret alone.
import { createHash, createHmac } from "node:crypto";
import { earliest, groupBy, isOk, marginMs } from "./record.mjs";

const hasNumber = (operation) => operation.kind === "position" && operation.reply?.number;

export function* checkNumbers(operations) {
  for (const [who, answers] of groupBy(operations.filter(hasNumber), (answer) => answer.who)) {
    const numbers = new Set(answers.map(({ reply }) => reply.number));
    if (numbers.size > 1)
      yield ["number_shifted", `buyer ${who} was ${[...numbers].join(" and ")}`];
  }
}

export function lotOf({ secret, beacon }, entrant) {
  const seed = createHmac("sha256", Buffer.from(secret, "hex")).update(beacon).digest();
  return createHmac("sha256", seed).update(entrant).digest("hex").slice(0, 16);
}

export function* checkDraw({ closesAt, entrants }, operations) {
  const looks = operations.filter((look) => look.kind === "look_at_draw" && isOk(look));
  const draw = looks.at(-1).reply;
  if (!draw.secret) return yield ["unsettled", "the draw was never sealed"];
  const commitment = createHash("sha256").update(Buffer.from(draw.secret, "hex")).digest("hex");
  if (looks.some(({ reply }) => reply.commitment !== commitment)) {
    yield ["draw_unfair", "the secret is not the one that was committed to"];
  }
  const tellsRank = (operation) => hasNumber(operation) || operation.reply?.secret;
  if (earliest(operations.filter(tellsRank), "end") < closesAt) {
    yield ["draw_unfair", "ranks were known before it closed"];
  }

  const inTime = [];
  const late = [];
  for (const [who, own] of groupBy(operations, (operation) => operation.who)) {
    const joins = own.filter(({ kind }) => kind === "join");
    const number = own.find(hasNumber)?.reply.number;
    if (!joins.some(isOk)) continue;
    if (!number) yield ["lost", `the place of buyer ${who}`];
    else if (joins.find(isOk).end < closesAt - marginMs) {
      inTime.push({ who, number, lot: lotOf(draw, entrants[who]) });
    } else if (joins[0].start > closesAt + marginMs) late.push({ who, number });
  }
  // A place that a crash dropped shares a neighbour's number, so numbers need only not fall.
  inTime.sort((a, b) => (a.lot < b.lot ? -1 : 1));
  for (const [rank, { who, number }] of inTime.entries()) {
    const overtaker = [...inTime.slice(rank + 1), ...late].find((other) => other.number < number);
    if (overtaker) yield ["draw_unfair", `buyer ${overtaker.who} is ahead of buyer ${who}`];
  }
}
