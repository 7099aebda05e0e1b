import type { SaleEvent } from "../api/types";
import { formatDateTime } from "../format/time";
import { eventPath } from "../routes";
import { Artwork } from "./Artwork";
import "./journey.css";

export function EventBadge({ event }: { event: SaleEvent }) {
  return (
    <div class="event-badge">
      <Artwork event={event} />
      <p>
        <a href={eventPath(event.slug)} dir="auto">
          {event.name}
        </a>
        <span class="note">{formatDateTime(event.starts_at, event.timezone)}</span>
      </p>
    </div>
  );
}
