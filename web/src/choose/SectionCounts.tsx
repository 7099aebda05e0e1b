import type { SaleEvent, Status } from "../api/types";
import { offersOf } from "../event/offers";
import { formatCount, formatMoney } from "../format/numbers";
import { formatSection } from "../format/seats";
import "./choose.css";

/** What is left, by price and section. It stands in for single seats when picking is off. */
export function SectionCounts({ event, status }: { event: SaleEvent; status: Status }) {
  const categories = offersOf(event, status).filter(({ kind }) => kind === "category");
  if (categories.length === 0) return null;
  return (
    <section class="card stack">
      <div>
        <h2>Seats left</h2>
        {event.seat_choice === "best_only" && (
          <p class="note">Picking single seats is off for now, to keep the sale moving.</p>
        )}
      </div>
      <div class="rows">
        {categories.map(({ name, amount }, index) => (
          <details key={name} class="section-counts" open={index === 0}>
            <summary>
              <strong dir="auto">{name}</strong> · {formatMoney(amount, event)}
            </summary>
            <dl>
              {status.sections
                .filter(({ category }) => category === name)
                .map(({ section, available }) => (
                  <div key={section} class={available > 0 ? undefined : "gone"}>
                    <dt class="note">{formatSection(section)}</dt>
                    <dd class="figure">{available > 0 ? formatCount(available) : "None"}</dd>
                  </div>
                ))}
            </dl>
          </details>
        ))}
      </div>
    </section>
  );
}
