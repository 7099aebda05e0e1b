import { useState } from "preact/hooks";
import { nullOn, Refusal } from "../api/client";
import { createOrder, releaseHold } from "../api/sale";
import type { SaleEvent } from "../api/types";
import { formatMoney } from "../format/numbers";
import { choosePath, redirect } from "../routes";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Failure, Notice } from "../ui/Notice";
import { Option } from "../ui/Option";
import { useAction } from "../ui/useAction";
import type { Purchase } from "./purchase";

const TEST_CARDS = {
  test_ok: "A card that works",
  test_decline: "A card that is declined",
  test_slow_5000: "A card with a slow bank",
};

interface Props {
  event: SaleEvent;
  purchase: Purchase;
  refresh: () => Promise<void>;
}

function PaymentTrouble({ error, declined }: { error: unknown; declined: boolean }) {
  if (error instanceof Refusal) return <Failure error={error} />;
  if (error) {
    return (
      <Notice tone="warning" title="We didn’t hear back" urgent>
        <p>
          Your payment may have gone through. It’s safe to try again: you can’t be charged twice.
        </p>
      </Notice>
    );
  }
  if (!declined) return null;
  return (
    <Notice tone="bad" title="Your card was declined" urgent>
      <p>You haven’t been charged, and your tickets are still held. Try another card.</p>
    </Notice>
  );
}

export function Payment({ event, purchase: { hold, order }, refresh }: Props) {
  const [card, setCard] = useState("test_ok");
  const free = hold.total === 0;

  const pay = useAction(async () => {
    // Each of these refusals means that the purchase has moved on, which the refresh will show.
    await createOrder(event.slug, hold, free ? undefined : card)
      .catch(nullOn("hold_expired", "order_exists", "idempotency_mismatch"))
      .finally(refresh);
  });
  const release = useAction(async () => {
    await releaseHold(event.slug, hold.id).catch(nullOn("payment_in_progress"));
    await redirect(choosePath(event.slug));
  });

  return (
    <Form onSubmit={pay.run}>
      {!free && (
        <fieldset class="stack tight">
          <legend>
            Pay with <span class="note">This is a test sale. No money moves.</span>
          </legend>
          {Object.entries(TEST_CARDS).map(([method, label]) => (
            <Option
              key={method}
              group="card"
              chosen={method === card}
              onChoose={() => setCard(method)}
            >
              <span>{label}</span>
            </Option>
          ))}
        </fieldset>
      )}
      {!pay.busy && <PaymentTrouble error={pay.error} declined={order !== null} />}
      <Failure error={release.error} />
      <div class="stack tight">
        <Button busy={pay.busy}>
          {free ? "Get my tickets" : `Pay ${formatMoney(hold.total, event)}`}
        </Button>
        <Button kind="quiet" busy={release.busy} onClick={release.run}>
          Release them and choose again
        </Button>
      </div>
    </Form>
  );
}
