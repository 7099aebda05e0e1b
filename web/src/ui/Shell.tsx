import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";
import { paletteOf } from "./palette";
import "./site.css";

interface Props {
  color?: string | null;
  narrow?: boolean;
  children: ComponentChildren;
}

export function Shell({ color, narrow, children }: Props) {
  return (
    <div class="shell themed" style={paletteOf(color)}>
      <header class="spread">
        <a class="wordmark" href="/">
          Usher
        </a>
        <a class="button quiet" href="/tickets">
          <Icon name="ticket" />
          My tickets
        </a>
      </header>
      <main class={`stack loose ${narrow ? "narrow" : ""}`}>{children}</main>
    </div>
  );
}
