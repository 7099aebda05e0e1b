import type { SaleEvent } from "../api/types";
import { formatDateTime } from "../format/time";
import { staffPath } from "../routes";
import { Panel } from "../ui/Panel";
import { StaffShell } from "./StaffShell";

export function EventPicker({ events }: { events: SaleEvent[] }) {
  return (
    <StaffShell narrow>
      <Panel title="Pick an event" lead={events.length === 0 && "There are no events yet."}>
        <ul class="rows">
          {events.map(({ slug, name, starts_at, timezone, cancelled, draft }) => (
            <li key={slug}>
              <a href={staffPath({ event: slug })} dir="auto">
                <strong>{name}</strong>
              </a>{" "}
              {cancelled && <span class="tag bad">Cancelled</span>}{" "}
              {draft && <span class="tag">Draft</span>}
              <span class="note">{formatDateTime(starts_at, timezone)}</span>
              <span class="note">{slug}</span>
            </li>
          ))}
        </ul>
      </Panel>
    </StaffShell>
  );
}
