import type { SaleEvent, Status } from "../api/types";
import { plural } from "../format/numbers";
import { formatDateTime } from "../format/time";
import { choosePath, waitPath } from "../routes";
import { Countdown } from "../ui/timers";
import { endingOf } from "./offers";

interface Props {
  event: SaleEvent;
  status: Status;
}

function headline({ event, status }: Props) {
  if (status.state === "before_open") {
    return { title: "On sale soon", text: formatDateTime(event.opens_at, event.timezone) };
  }
  const limit = `Up to ${plural(event.max_per_buyer, "ticket")} each.`;
  const line =
    status.waiting > 0 ? ` ${plural(status.waiting, "person is", "people are")} in line.` : "";
  return { title: status.state === "on_sale" ? "On sale now" : "Tickets", text: limit + line };
}

function WayIn({ event, status }: Props) {
  const early = status.state === "before_open";
  if (event.admission.mode === "open") {
    return (
      <a class="button" href={choosePath(event.slug)}>
        {early ? "Sign in and get ready" : "Get tickets"}
      </a>
    );
  }
  return (
    <a class="button" href={waitPath(event.slug)}>
      {early ? "Enter the draw" : "Get tickets"}
    </a>
  );
}

/** Whether tickets can be had, and the way to them. */
export function SaleCard(props: Props) {
  const ending = endingOf(props.status);
  const { title, text } = ending ?? headline(props);
  return (
    <section class="card stack">
      <div class="stack tight">
        <h2 aria-live="polite">{title}</h2>
        <p class="muted">{text}</p>
      </div>
      {props.status.state === "before_open" && (
        <Countdown until={props.event.opens_at} label="Time until the sale opens" />
      )}
      {!ending && <WayIn {...props} />}
    </section>
  );
}
