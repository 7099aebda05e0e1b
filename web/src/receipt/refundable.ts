import type { Order, StaffOrder, Ticket } from "../api/types";

export const validTickets = ({ tickets }: Order) =>
  tickets.filter(({ status }) => status === "valid");

/** Whether money moved or tickets were issued. Any other order belongs on the checkout page. */
export const hasReceipt = ({ status, tickets, refunds }: Order) =>
  status === "too_late" || tickets.length > 0 || refunds.length > 0;

/** What has not gone back, and is not due to. Only staff are told of debts and lost disputes. */
export function refundable(order: Order & Partial<StaffOrder>) {
  const { total, refunded, refunding, owed = 0, disputes = [] } = order;
  const lost = disputes.reduce((sum, each) => sum + (each.status === "lost" ? each.amount : 0), 0);
  return Math.max(0, total - refunded - refunding - owed - lost);
}

export const priceOfTickets = (tickets: Ticket[]) =>
  tickets.reduce((sum, { amount }) => sum + amount, 0);
