import type { Hold, SaleEvent } from "../api/types";
import { formatMoney } from "../format/numbers";
import { formatSeatOrPool, SEAT_KINDS } from "../format/seats";
import "./checkout.css";

export function Breakdown({ event, hold }: { event: SaleEvent; hold: Hold }) {
  return (
    <ul class="rows">
      {hold.items.map((item, index) => (
        <li key={item.seat?.id ?? index} class="spread">
          <span>
            <bdi>{formatSeatOrPool(item)}</bdi>{" "}
            <span class="note">
              {item.seat
                ? [item.seat.category, SEAT_KINDS[item.seat.kind]].filter(Boolean).join(" · ")
                : "General admission"}
            </span>
          </span>{" "}
          <span class="amount">{formatMoney(item.amount, event)}</span>
        </li>
      ))}
      <li class="spread total">
        <span>
          Total <span class="note">Including all fees and taxes</span>
        </span>{" "}
        <span class="figure">{formatMoney(hold.total, event)}</span>
      </li>
    </ul>
  );
}
