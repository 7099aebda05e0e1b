import type { Position, Status } from "../api/types";
import { formatCount } from "../format/numbers";
import { formatWait } from "../format/time";
import "../ui/progress.css";
import { peopleAhead, secondsToWait } from "./line";
import "./waiting.css";

export function Progress({ position, status }: { position: Position; status: Status }) {
  const ahead = peopleAhead(position, status);
  if (position.number === null || ahead === null) {
    return <p class="muted">Finding your number…</p>;
  }
  const wait = secondsToWait(ahead, status);
  return (
    <div class="stack">
      <dl>
        <dt class="note">Your number</dt>
        <dd class="place figure">{formatCount(position.number)}</dd>
      </dl>
      <progress
        aria-label="Progress to the front"
        max={position.number}
        value={position.number - ahead - 1}
      />
      <dl class="line-facts">
        <div>
          <dt class="note">Ahead of you</dt>
          <dd class="figure">{ahead > 0 ? formatCount(ahead) : "Nobody"}</dd>
        </div>
        <div>
          <dt class="note">Estimated wait</dt>
          <dd class="figure" aria-live="polite">
            {wait === null ? "Not known yet" : formatWait(wait)}
          </dd>
        </div>
      </dl>
    </div>
  );
}
