import { useEffect, useRef, useState } from "preact/hooks";
import { type CardForm, mountCardForm } from "../stripe/mountCardForm";
import { StripeMissing } from "../stripe/StripeMissing";
import { Button } from "../ui/Button";
import { Payment, type PaymentProps } from "./Payment";

/** `amount` is in Stripe's units. */
export function StripePayment({ amount, ...payment }: PaymentProps & { amount: number }) {
  const { currency } = payment.purchase.hold;
  const container = useRef<HTMLDivElement>(null);
  const [form, setForm] = useState<CardForm | null>(null);
  const [missing, setMissing] = useState(false);

  useEffect(() => {
    if (missing || !container.current) return;
    const mounting = mountCardForm(container.current, amount, currency);
    mounting.then(setForm, (error) => {
      console.error(error);
      setMissing(true);
    });
    return () => mounting.then((mounted) => mounted.destroy()).catch(() => {});
  }, [amount, currency, missing]);

  const obstacle = missing ? (
    <div class="stack">
      <StripeMissing what="the card form" />
      <Button onClick={() => setMissing(false)}>Try again</Button>
    </div>
  ) : (
    <p class="muted" role="status">
      <span class="spinner" /> Loading the card form
    </p>
  );
  return (
    <Payment {...payment} method={form?.createToken} obstacle={form ? null : obstacle}>
      {!missing && (
        <div class="stack tight">
          <div ref={container} />
          {form && <p class="note">Your card details go straight to Stripe. We never see them.</p>}
        </div>
      )}
    </Payment>
  );
}
