import type { SaleEvent, Seat } from "../api/types";
import { priceOfSeats } from "../event/offers";
import { formatMoney } from "../format/numbers";
import { formatSeats } from "../format/seats";
import "./choose.css";
import type { Holding } from "./useHold";

interface Props {
  event: SaleEvent;
  alternatives: Seat[][];
  holding: Holding;
}

/** Seats like the ones that were lost, each set one tap from the checkout. */
export function Alternatives({ event, alternatives, holding }: Props) {
  if (alternatives.length === 0) return null;
  return (
    <ul class="stack tight" aria-label="Similar seats">
      {alternatives.map((seats) => {
        const ids = seats.map(({ id }) => id);
        return (
          <li key={ids.join()}>
            <button
              type="button"
              class="button secondary alternative"
              aria-disabled={holding.busy}
              onClick={() => holding.run({ seats: ids })}
            >
              <span>{formatSeats(seats)}</span>{" "}
              <span class="figure">{formatMoney(priceOfSeats(event, seats), event)}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
