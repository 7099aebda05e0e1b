import { useLayoutEffect, useRef } from "preact/hooks";

let pageHadTitle = false;

/**
 * The page's heading and the tab's title. When a new view has removed whatever had the focus, the
 * heading takes it, and a screen reader reads it out.
 */
export function Title({ children, large }: { children: string; large?: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);

  useLayoutEffect(() => {
    document.title = `${children} · Usher`;
    if (pageHadTitle && document.activeElement === document.body) heading.current?.focus();
    pageHadTitle = true;
  }, [children]);

  return (
    <h1 ref={heading} class={large ? "display" : undefined} tabIndex={-1}>
      <bdi>{children}</bdi>
    </h1>
  );
}
