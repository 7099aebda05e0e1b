import { useEffect, useMemo, useState } from "preact/hooks";
import { isRefusal } from "../api/client";
import type { Seat } from "../api/types";

export interface Picks {
  seats: Seat[];
  /** The ids of seats that the server has just refused. */
  lost: number[];
  change(seats: Seat[]): void;
}

/** The seats chosen on the map and not yet held. Those that `holdError` calls taken drop out. */
export function usePicks(holdError: unknown): Picks {
  const [seats, change] = useState<Seat[]>([]);
  const lost = useMemo(
    () => (isRefusal(holdError, "seats_taken") ? (holdError.problem.seats ?? []) : []),
    [holdError],
  );
  useEffect(() => change((picked) => picked.filter(({ id }) => !lost.includes(id))), [lost]);
  return { seats, lost, change };
}
