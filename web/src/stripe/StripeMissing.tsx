import { Notice } from "../ui/Notice";

export function StripeMissing({ what }: { what: string }) {
  return (
    <Notice tone="bad" title={`We couldn’t load ${what}`} urgent>
      <p>
        It comes from Stripe, who handle the payment. Check your connection, let any ad blocker
        allow stripe.com, and try again. Your tickets are still held.
      </p>
    </Notice>
  );
}
