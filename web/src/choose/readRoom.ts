import { isRefusal } from "../api/client";
import { secondsUntil } from "../api/clock";
import { getCurrentHold, getEvent, getStatus, listTickets, takePass } from "../api/sale";
import type { Hold, SaleEvent, Status } from "../api/types";
import { endingOf } from "../event/offers";
import { redirect, waitPath } from "../routes";

/** The sale as an admitted buyer sees it. */
export interface Room {
  event: SaleEvent;
  status: Status;
  hold: Hold | null;
  ticketsOwned: number;
  /** When the pass ends. Null in an open sale, and while a pause keeps that from being asked. */
  turnEndsAt: string | null;
}

/** Sends a buyer whose turn it is not to the waiting page. */
async function readTurnEnd(slug: string) {
  try {
    return (await takePass(slug)).expires_at;
  } catch (error) {
    if (isRefusal(error, "not_on_sale")) return null;
    if (!isRefusal(error, "place_required", "not_your_turn", "room_full", "place_used"))
      throw error;
    return redirect(waitPath(slug));
  }
}

const hasPassed = (time?: string | null) => !!time && secondsUntil(time) <= 0;

/** What is the buyer's own costs a query, so it is read again only when it may have changed. */
export async function readRoom(slug: string, previous?: Room): Promise<Room> {
  const [event, status] = await Promise.all([getEvent(slug), getStatus(slug)]);
  if (
    previous?.status.state === status.state &&
    previous.event.admission.mode === event.admission.mode &&
    !hasPassed(previous.turnEndsAt) &&
    !hasPassed(previous.hold?.expires_at)
  ) {
    return { ...previous, event, status };
  }

  const [hold, tickets] = await Promise.all([getCurrentHold(slug), listTickets(slug)]);
  const needsPass = event.admission.mode === "queue" && !hold && !endingOf(status);
  const turnEndsAt = needsPass ? await readTurnEnd(slug) : null;
  return { event, status, hold, ticketsOwned: tickets.length, turnEndsAt };
}
