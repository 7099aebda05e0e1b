import { useState } from "preact/hooks";
import type { Cancellation, SaleEvent } from "../api/types";
import { formatCount, formatSum, plural } from "../format/numbers";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";
import { Announcements, Failure, Notice } from "../ui/Notice";
import "../ui/progress.css";
import { Section } from "../ui/Section";
import { useAction } from "../ui/useAction";
import { cancelEvent } from "./api";

interface Props {
  event: SaleEvent;
  /** Null unless the event is cancelled. */
  progress: Cancellation | null;
  refresh: () => Promise<void>;
}

export const isFinished = ({ orders_left, refunding }: Cancellation) =>
  orders_left === 0 && refunding === 0;

function Verdict({ progress }: { progress: Cancellation }) {
  if (!isFinished(progress)) {
    return (
      <Notice tone="warning" title="Refunding everyone">
        <p>This carries on if you close the page, or if the server restarts.</p>
      </Notice>
    );
  }
  if (progress.owed === 0) return <Notice tone="good" title="Everyone has been refunded" />;
  return (
    <Notice tone="bad" title="Some refunds failed">
      <p>Their orders are under “Needs attention”.</p>
    </Notice>
  );
}

function Progress({ event, progress }: { event: SaleEvent; progress: Cancellation }) {
  const { orders_left, amount_left, refunding, refunded, owed } = progress;
  const whole = amount_left + refunding + refunded + owed;
  return (
    <>
      <Announcements>
        <Verdict progress={progress} />
      </Announcements>
      {whole > 0 && <progress aria-label="Money refunded" max={whole} value={refunded} />}
      <Facts
        facts={{
          "Orders left": formatCount(orders_left),
          "Still to refund": formatSum(amount_left, event),
          "On its way": formatSum(refunding, event),
          Refunded: formatSum(refunded, event),
          "Failed, and owed": owed > 0 && formatSum(owed, event),
        }}
      />
    </>
  );
}

/** A dry run, a confirmation that has to be typed, and then the progress. */
export function CancelEvent({ event, progress, refresh }: Props) {
  const { slug } = event;
  const [forecast, setForecast] = useState<Cancellation | null>(null);
  const [typed, setTyped] = useState("");
  const dryRun = useAction(async () => {
    setTyped("");
    setForecast(await cancelEvent(slug, { dry_run: true }));
  });
  const cancel = useAction(async () => {
    await cancelEvent(slug, { dry_run: false });
    await refresh();
  });

  if (progress) {
    return (
      <Section title="The event is cancelled" view="progress">
        <Progress event={event} progress={progress} />
      </Section>
    );
  }
  if (!forecast) {
    return (
      <Section title="Cancel the event" view="start">
        <p class="muted">
          This ends the sale, cancels every ticket, and refunds and mails every buyer. A dry run
          shows what that comes to, and changes nothing.
        </p>
        <Failure error={dryRun.error} />
        <Button kind="secondary" busy={dryRun.busy} onClick={dryRun.run}>
          Do a dry run
        </Button>
      </Section>
    );
  }
  return (
    <Section title="Cancel the event" view="confirm">
      <Confirm
        question={`Refund ${formatSum(forecast.amount_left, event)} and cancel the event?`}
        yes="Cancel the event"
        no="Keep the event"
        action={cancel}
        onBack={() => setForecast(null)}
      >
        <p>
          As it stands, that cancels {plural(forecast.tickets_left, "ticket")} in{" "}
          {plural(forecast.orders_left, "order")}. This can’t be undone.
        </p>
        <label class="field">
          Type “{slug}” to confirm
          <input
            required
            pattern={slug}
            title={slug}
            autocomplete="off"
            autocapitalize="none"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
      </Confirm>
    </Section>
  );
}
