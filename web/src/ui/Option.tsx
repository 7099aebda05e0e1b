import type { ComponentChildren } from "preact";

interface Props {
  group: string;
  chosen: boolean;
  /** Dimmed but still there to choose, since tickets come back. */
  gone?: boolean;
  onChoose: () => void;
  children: ComponentChildren;
}

/** A radio button as large as a thumb. */
export function Option({ group, chosen, gone, onChoose, children }: Props) {
  return (
    <label class={`option ${chosen ? "chosen" : ""} ${gone ? "gone" : ""}`}>
      <input type="radio" name={group} checked={chosen} onChange={onChoose} />
      {children}
    </label>
  );
}
