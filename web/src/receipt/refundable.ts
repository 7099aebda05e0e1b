import type { Order, Ticket } from "../api/types";

export const validTickets = ({ tickets }: Order) =>
  tickets.filter(({ status }) => status === "valid");

/** Whether money moved or tickets were issued. Any other order belongs on the checkout page. */
export const hasReceipt = ({ status, tickets, refunds }: Order) =>
  status === "too_late" || tickets.length > 0 || refunds.length > 0;

/** What has been neither refunded nor promised. A refund that failed is still promised. */
export function refundable({ total, refunds }: Order) {
  const promised = refunds.reduce((sum, { amount }) => sum + amount, 0);
  return Math.max(0, total - promised);
}

/** What cancelling these tickets gives back: their price, as far as earlier refunds leave it. */
export function refundFor(order: Order, tickets: Ticket[]) {
  const price = tickets.reduce((sum, { amount }) => sum + amount, 0);
  return Math.min(price, refundable(order));
}
