import type { Order } from "../api/types";
import { formatCount } from "../format/numbers";
import { formatWait } from "../format/time";
import { Panel } from "../ui/Panel";
import "../ui/progress.css";

export function PaymentQueue({ ahead, eta_seconds }: NonNullable<Order["queue"]>) {
  return (
    <Panel
      icon="spinner"
      title="Your seats are safe"
      lead="Many people are paying at once, so payments are taken in turn. Your tickets are held for as long as that takes. Please don’t pay again."
    >
      <dl class="line-facts">
        <div>
          <dt class="note">Ahead of you</dt>
          <dd class="figure">{ahead > 0 ? formatCount(ahead) : "Nobody"}</dd>
        </div>
        <div>
          <dt class="note">Estimated wait</dt>
          <dd class="figure" aria-live="polite">
            {formatWait(eta_seconds)}
          </dd>
        </div>
      </dl>
      <p class="note">
        Keep this page open, as your bank may ask you to confirm. It’s safe to reload.
      </p>
    </Panel>
  );
}
