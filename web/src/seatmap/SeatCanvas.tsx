import type { RenderableProps } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatSeats } from "../format/seats";
import { Icon } from "../ui/Icon";
import type { Choice } from "./choice";
import { coloursOf } from "./colours";
import { describeSection, describeTerms } from "./describe";
import { Glyph } from "./Glyph";
import { heightOf, widthOf } from "./geometry";
import { type Subject, Viewer } from "./viewer";

const ZOOM_STEP = 2;

function describe({ seat, wholeSection }: Subject, { venue, supply, event }: Choice) {
  const section = venue.sections.find(({ name }) => name === seat.section);
  if (wholeSection && section) return describeSection(section, supply, event);
  return `${formatSeats([seat])} · ${describeTerms(seat, supply, event)}`;
}

function sceneOf(canvas: HTMLCanvasElement, { supply, selected }: Choice) {
  return { supply, selected, colours: coloursOf(canvas) };
}

function Control(props: RenderableProps<{ label: string; idle?: boolean; onClick(): void }>) {
  const { label, idle, onClick, children } = props;
  return (
    <button type="button" title={label} aria-label={label} aria-disabled={idle} onClick={onClick}>
      {children}
    </button>
  );
}

export function SeatCanvas({ choice }: { choice: Choice }) {
  const { venue } = choice;
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useRef<Viewer>();
  const latest = useRef(choice);
  latest.current = choice;
  const [caption, setCaption] = useState("");
  const [showsAll, setShowsAll] = useState(true);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const opened = new Viewer(element, venue, sceneOf(element, latest.current), {
      onPick: (seat) => latest.current.toggle(seat),
      onSubject: (subject) => setCaption(subject ? describe(subject, latest.current) : ""),
      onZoomed: setShowsAll,
    });
    viewer.current = opened;
    return () => opened.close();
  }, [venue]);

  useEffect(() => {
    const show = () => canvas.current && viewer.current?.show(sceneOf(canvas.current, choice));
    const darkMode = matchMedia("(prefers-color-scheme: dark)");
    show();
    darkMode.addEventListener("change", show);
    return () => darkMode.removeEventListener("change", show);
  }, [choice]);

  return (
    <div class="seat-canvas">
      <div class="seat-canvas-bar">
        <p class={caption ? undefined : "muted"}>
          {caption || (showsAll ? "Tap where you’d like to sit" : "Drag to look around")}
        </p>
        <Control label="Zoom in" onClick={() => viewer.current?.zoom(ZOOM_STEP)}>
          <Icon name="plus" />
        </Control>
        <Control
          label="Zoom out"
          idle={showsAll}
          onClick={() => viewer.current?.zoom(1 / ZOOM_STEP)}
        >
          <Icon name="minus" />
        </Control>
        <Control
          label="Show the whole venue"
          idle={showsAll}
          onClick={() => viewer.current?.showAll()}
        >
          <Glyph name="whole" />
        </Control>
      </div>
      <canvas
        ref={canvas}
        class={showsAll ? "whole" : undefined}
        style={{ aspectRatio: `${widthOf(venue.box)} / ${heightOf(venue.box)}` }}
        role="img"
        aria-label="Seat map. The list offers the same seats."
      />
    </div>
  );
}
