import { useState } from "preact/hooks";
import { isRefusal } from "../api/client";
import type { SaleEvent, StaffOrder } from "../api/types";
import { formatMoney, formatSum, plural } from "../format/numbers";
import { formatDateTime } from "../format/time";
import { staffPath, visit } from "../routes";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Failure, Notice } from "../ui/Notice";
import { Section } from "../ui/Section";
import { useAction } from "../ui/useAction";
import { getOrder } from "./api";
import { OrderStatus } from "./OrderStatus";

export interface OrderPage {
  data: StaffOrder[];
  next: string | null;
}

export function OrderLink({ event, order }: { event: SaleEvent; order: StaffOrder }) {
  return <a href={staffPath({ event: event.slug, order: order.id })}>Order {order.id}</a>;
}

function OpenById({ slug }: { slug: string }) {
  const [id, setId] = useState("");
  const open = useAction(async () => {
    const order = await getOrder(slug, id.trim());
    await visit(staffPath({ event: slug, order: order.id }));
  });
  return (
    <Form onSubmit={open.run}>
      <div class="field-and-button">
        <label class="field">
          Order id
          <input
            required
            pattern=".*\w.*"
            autocomplete="off"
            value={id}
            onInput={({ currentTarget }) => setId(currentTarget.value)}
          />
        </label>
        <Button kind="secondary" busy={open.busy}>
          Open
        </Button>
      </div>
      {isRefusal(open.error, "not_found") ? (
        <Notice tone="bad" title="This event has no such order" urgent />
      ) : (
        <Failure error={open.error} />
      )}
    </Form>
  );
}

export function OrderList({ event, orders }: { event: SaleEvent; orders: OrderPage }) {
  return (
    <Section title="Orders">
      <OpenById slug={event.slug} />
      {orders.data.length === 0 && <p class="muted">There are no orders yet.</p>}
      <ul class="rows">
        {orders.data.map((order) => (
          <li key={order.id} class="spread">
            <span>
              <OrderLink event={event} order={order} /> <OrderStatus order={order} />
              <span class="note">{formatDateTime(order.created_at, event.timezone)}</span>
              <span class="note">
                {plural(order.items.length, "ticket")}
                {order.refunded > 0 && ` · ${formatSum(order.refunded, event)} refunded`}
              </span>
            </span>{" "}
            <span class="amount">{formatMoney(order.total, event)}</span>
          </li>
        ))}
      </ul>
      {orders.next && (
        <a class="button secondary" href={staffPath({ event: event.slug, after: orders.next })}>
          Older orders
        </a>
      )}
    </Section>
  );
}
