import type { ComponentChildren } from "preact";

interface Props {
  kind?: "primary" | "secondary" | "quiet";
  busy?: boolean;
  /** Dimmed like a busy one, with nothing under way. */
  resting?: boolean;
  /** Without it the button submits its form. */
  onClick?: () => void;
  children: ComponentChildren;
}

/** Never `disabled`, which would drop the keyboard's focus; `useAction` ignores a second tap. */
export function Button({
  kind = "primary",
  busy = false,
  resting = false,
  onClick,
  children,
}: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${kind}`}
      aria-disabled={busy || resting}
      onClick={onClick}
    >
      {busy && <span class="spinner" />}
      {children}
    </button>
  );
}
