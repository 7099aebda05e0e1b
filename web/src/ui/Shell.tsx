import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";
import { paletteOf } from "./palette";
import "./site.css";

interface Props {
  color?: string | null;
  narrow?: boolean;
  header?: ComponentChildren;
  children: ComponentChildren;
}

const buyersHeader = (
  <>
    <a class="wordmark" href="/">
      Usher
    </a>
    <a class="button quiet" href="/tickets">
      <Icon name="ticket" />
      My tickets
    </a>
  </>
);

export function Shell({ color, narrow, header = buyersHeader, children }: Props) {
  return (
    <div class="shell themed" style={paletteOf(color)}>
      <header class="spread">{header}</header>
      <main class={`stack loose ${narrow ? "narrow" : ""}`}>{children}</main>
    </div>
  );
}
