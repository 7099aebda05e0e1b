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

type Words = [title: string, advice: string];

const REFUSALS: Record<string, Words> = {
  unavailable: ["We’re very busy", "Try again in a moment."],
  blocked: [
    "This account can’t take part",
    "The organiser has blocked it. If you think that’s a mistake, please contact them.",
  ],
  domain_not_allowed: [
    "This email address can’t take part",
    "The organiser only accepts addresses at certain domains. Sign in with one of those.",
  ],
  code_invalid: ["That code doesn’t unlock anything", "Check it for typing mistakes."],
  code_used_up: ["That code is used up", "It has been used as often as the organiser allows."],
};

/** An error that is already in the buyer's words. */
export class Setback extends Error {
  constructor(
    readonly title: string,
    advice: string,
  ) {
    super(advice);
  }
}

export function explain(error: unknown): Words {
  if (error instanceof Setback) return [error.title, error.message];
  if (!(error instanceof Refusal)) return ["No answer", "Check your connection and try again."];
  const { code, detail } = error.problem;
  if (code !== "rate_limited") return REFUSALS[code] ?? ["That didn’t work", detail];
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
