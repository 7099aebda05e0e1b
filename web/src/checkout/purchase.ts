import type { Hold, Order } from "../api/types";

/** A hold and its latest order. The checkout keeps nothing else, so a reload loses nothing. */
export interface Purchase {
  hold: Hold;
  order: Order | null;
}

export type Stage =
  | "to_pay"
  | "pending"
  | "paid"
  | "declined"
  | "overdue"
  | "unanswered"
  | "too_late"
  | "cancelled"
  | "ran_out";

/** Only the server calls a payment failed. An order in a state unknown to this page is pending. */
export function stageOf({ hold, order }: Purchase): Stage {
  if (!order)
    return hold.status === "live" ? "to_pay" : hold.status === "ended" ? "ran_out" : "pending";
  switch (order.status) {
    case "paid":
    case "too_late":
    case "cancelled":
      return order.status;
    case "failed":
      if (order.failure_code === "payment_timeout") return "unanswered";
      if (hold.status === "live") return "to_pay";
      // The hold is read first, so it can still say "paying" for an order that has since failed.
      return hold.status === "ended" ? "declined" : "pending";
    default:
      return hold.status === "ended" ? "overdue" : "pending";
  }
}
