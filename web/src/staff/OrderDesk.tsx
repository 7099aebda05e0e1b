import type { SaleEvent, StaffOrder } from "../api/types";
import { type Source, usePoll } from "../api/usePoll";
import { Breakdown } from "../checkout/Breakdown";
import { formatSum } from "../format/numbers";
import { formatDateTime } from "../format/time";
import { Refunds } from "../receipt/Refunds";
import { staffPath } from "../routes";
import { Facts } from "../ui/Facts";
import { Section } from "../ui/Section";
import { Title } from "../ui/Title";
import { getEvent, getOrder } from "./api";
import { History } from "./History";
import { OrderStatus } from "./OrderStatus";
import { RefundAmount } from "./RefundAmount";
import { StaffCancellation } from "./StaffCancellation";
import { StaffShell } from "./StaffShell";
import { Trouble } from "./Trouble";

interface Props {
  event: SaleEvent;
  source: Source<StaffOrder>;
  first: StaffOrder;
}

function paymentFacts(event: SaleEvent, order: StaffOrder) {
  const ifAny = (amount: number) => amount > 0 && formatSum(amount, event);
  const disputes = order.disputes.map(({ amount, status }) => `${ifAny(amount)}, ${status}`);
  return {
    Ordered: formatDateTime(order.created_at, event.timezone),
    Buyer: order.buyer,
    Payment: order.payment_id,
    Failure: order.failure_code,
    Charged: formatSum(order.charged, event),
    Refunded: ifAny(order.refunded),
    "Refunds on their way": ifAny(order.refunding),
    "Failed, and owed": ifAny(order.owed),
    Disputed: disputes.join("; "),
  };
}

function OrderDesk({ event, source, first }: Props) {
  const { latest: order, failing, refresh } = usePoll(source, first);
  return (
    <StaffShell failing={failing}>
      <div class="stack tight">
        <p>
          <a href={staffPath({ event: event.slug })} dir="auto">
            {event.name}
          </a>
        </p>
        <Title>{`Order ${order.id}`}</Title>
        <p aria-live="polite">
          <OrderStatus order={order} />
        </p>
      </div>
      <div class="columns">
        <div class="stack">
          {order.trouble && <Trouble event={event} order={order} refresh={refresh} />}
          <Section title="Payment">
            <Facts facts={paymentFacts(event, order)} />
            <Breakdown event={event} of={order} />
          </Section>
          {order.refunds.length > 0 && (
            <Section title="Refunds">
              <Refunds event={event} refunds={order.refunds} />
            </Section>
          )}
          {order.history.length > 0 && (
            <Section title="History">
              <History event={event} history={order.history} />
            </Section>
          )}
        </div>
        <div class="stack">
          <StaffCancellation event={event} order={order} refresh={refresh} />
          {order.charged > 0 && <RefundAmount event={event} order={order} refresh={refresh} />}
        </div>
      </div>
    </StaffShell>
  );
}

/** One order, and all that staff can do to it. */
export async function loadOrderDesk(slug: string, id: string) {
  const source: Source<StaffOrder> = {
    read: () => getOrder(slug, id),
    secondsUntilNext: ({ refunding, trouble }) => (refunding > 0 || trouble ? 2 : 10),
  };
  const [event, first] = await Promise.all([getEvent(slug), source.read()]);
  return <OrderDesk event={event} source={source} first={first} />;
}
