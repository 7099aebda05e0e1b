import { setTimeout } from "node:timers/promises";

/** Generous, since it only matters when a test is about to fail. */
export const PATIENCE_MS = 30_000;

/** The first truthy result of `check`. */
export async function eventually<T>(awaited: string, check: () => Promise<T>) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(100)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${awaited}`);
}
