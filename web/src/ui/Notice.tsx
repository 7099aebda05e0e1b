import type { ComponentChildren } from "preact";
import { Refusal } from "../api/client";
import { formatWait } from "../format/time";
import { Icon } from "./Icon";
import "./notice.css";

const ICONS = { info: "info", good: "check", warning: "clock", bad: "alert" } as const;

interface Props {
  tone?: keyof typeof ICONS;
  title: string;
  /** Read out at once, as the answer to something the buyer did. */
  urgent?: boolean;
  children?: ComponentChildren;
}

export function Notice({ tone = "info", title, urgent, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={urgent ? "alert" : undefined}>
      <Icon name={ICONS[tone]} />
      <div class="stack">
        <strong>{title}</strong>
        {children}
      </div>
    </div>
  );
}

/** Stays in the page while empty, so that screen readers announce the notices that appear in it. */
export function Announcements({ children }: { children: ComponentChildren }) {
  return (
    <div class="announcements stack" aria-live="polite">
      {children}
    </div>
  );
}

function explain(error: unknown): [title: string, advice: string] {
  if (!(error instanceof Refusal)) return ["No answer", "Check your connection and try again."];
  const { code, detail } = error.problem;
  if (code === "unavailable") return ["We’re very busy", "Try again in a moment."];
  if (code !== "rate_limited") return ["That didn’t work", detail];
  return ["Too many tries", `Try again in ${formatWait(error.retryAfterSeconds).toLowerCase()}.`];
}

/** What an action threw, when the page has nothing more particular to say about it. */
export function Failure({ error }: { error: unknown }) {
  if (!error) return null;
  const [title, advice] = explain(error);
  return (
    <Notice tone="bad" title={title} urgent>
      <p>{advice}</p>
    </Notice>
  );
}
