import { setTimeout as sleep } from "node:timers/promises";

const patienceMs = 120_000;

/** Asks until the answer is truthy, and returns it. */
export async function until(what, ask) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
