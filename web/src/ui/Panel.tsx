import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";
import { Title } from "./Title";

interface Props {
  icon?: IconName | "spinner";
  title: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

/** The card that says where the buyer stands, and holds what they can do about it. */
export function Panel({ icon, title, lead, children }: Props) {
  return (
    <div class="card stack">
      <div class="stack tight">
        {icon && (
          <span class="emblem">
            {icon === "spinner" ? <span class="spinner" /> : <Icon name={icon} />}
          </span>
        )}
        <Title>{title}</Title>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </div>
  );
}
