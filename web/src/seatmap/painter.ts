import { clamp } from "../api/pacing";
import type { Seat } from "../api/types";
import type { Camera } from "./camera";
import type { Colours } from "./colours";
import { contains, heightOf, overlap, type Point, widthOf } from "./geometry";
import { type Look, Stamps } from "./stamps";
import type { Supply } from "./supply";
import type { Block, Section, Venue } from "./venue";

/** Sections are drawn whole until no more than about this many seats fit the canvas. */
const MOST_SEATS_DRAWN = 1800;
/** In CSS pixels from seat to seat. */
const SCALE_FOR_ROW_NAMES = 14;
const SCALE_FOR_SEAT_LABELS = 25;
/** With fewer sections, their names say nothing that the picture does not. */
const LEAST_SECTIONS_NAMED = 3;

export interface Scene {
  supply: Supply;
  selected: readonly Seat[];
  colours: Colours;
}

/** Draws a venue as its camera sees it. The cost of a frame does not grow with the venue. */
export class Painter {
  private readonly context: CanvasRenderingContext2D;
  private readonly stamps = new Stamps();
  private pixelRatio = 1;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly venue: Venue,
    private readonly camera: Camera,
    public scene: Scene,
  ) {
    this.context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  }

  get showsSeats() {
    const { width, height, view } = this.camera;
    const roomForSeats = (width * height) / (1.5 * view.scale ** 2);
    return view.scale >= 3 && Math.min(roomForSeats, this.venue.seats.length) <= MOST_SEATS_DRAWN;
  }

  paint() {
    const { visible } = this.camera;
    const sections = this.venue.sections.filter(({ box }) => overlap(box, visible));
    this.clear();
    this.paintShapes();
    if (this.showsSeats) {
      this.paintSeats(sections);
      this.nameRowsAndSections(sections);
    } else {
      this.paintBlocks(sections.flatMap(({ blocks }) => blocks));
      this.nameBlocks(sections);
      this.pinSelection();
    }
  }

  private clear() {
    const { canvas, context, camera } = this;
    // A third pixel to the point more than doubles the work, and hardly shows.
    this.pixelRatio = Math.min(devicePixelRatio, 2);
    const width = Math.round(camera.width * this.pixelRatio);
    const height = Math.round(camera.height * this.pixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.resetTransform();
    context.fillStyle = this.scene.colours.page;
    context.fillRect(0, 0, width, height);
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  private toPixels(point: Point) {
    const { x, y } = this.camera.toCanvas(point);
    return { x: x * this.pixelRatio, y: y * this.pixelRatio };
  }

  private inVenueUnits(draw: () => void) {
    const scale = this.camera.view.scale * this.pixelRatio;
    const { x, y } = this.toPixels({ x: 0, y: 0 });
    this.context.save();
    this.context.setTransform(scale, 0, 0, scale, x, y);
    draw();
    this.context.restore();
  }

  private setText(size: number, colour: string) {
    this.context.font = `600 ${Math.round(size * this.pixelRatio)}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
  }

  private write(text: string, at: Point) {
    const { x, y } = this.toPixels(at);
    this.context.fillText(text, Math.round(x), Math.round(y));
  }

  private paintShapes() {
    const { context, venue } = this;
    const { colours } = this.scene;
    const { scale } = this.camera.view;
    this.inVenueUnits(() => {
      context.lineWidth = 1 / scale;
      context.strokeStyle = colours.taken;
      for (const { kind, outline } of venue.shapes) {
        context.fillStyle = kind === "stage" ? colours.muted : colours.line;
        if (kind === "outline") context.stroke(outline);
        else context.fill(outline);
      }
    });
    for (const { kind, box, label, labelPosition } of venue.shapes) {
      const room = box ? Math.min(heightOf(box) * 0.7, (widthOf(box) * 1.5) / label.length) : 0.8;
      const size = Math.min(room * scale, clamp(scale, 13, 24));
      this.setText(size, kind === "stage" && box ? colours.page : colours.muted);
      if (size >= 6) this.write(label, labelPosition);
    }
  }

  /** The more of a block is free, the stronger its price's colour. */
  private paintBlocks(blocks: Block[]) {
    const { context } = this;
    const { supply, colours } = this.scene;
    this.inVenueUnits(() => {
      for (const block of blocks) {
        const share = supply.offeredIn(block) / block.seats.length;
        const colour = share > 0 && colours.prices[supply.bandOf(block)?.colour ?? 0];
        context.fillStyle = colour || colours.line;
        context.globalAlpha = colour ? 0.28 + 0.4 * share : 1;
        context.fill(block.outline);
      }
    });
  }

  private nameBlocks(sections: Section[]) {
    const { supply, colours } = this.scene;
    const { scale } = this.camera.view;
    const size = clamp(scale * 6, 9, 16);
    this.setText(size, colours.ink);
    for (const { name, seats, blocks, centre } of sections) {
      if (Math.sqrt(seats.length) * scale < name.length * size * 0.55) continue;
      this.context.fillStyle = supply.offeredIn(...blocks) > 0 ? colours.ink : colours.muted;
      this.write(name, centre);
    }
  }

  private pinSelection() {
    for (const seat of this.scene.selected) this.stamp(seat, this.chosenLook(seat), 18);
  }

  private paintSeats(sections: Section[]) {
    const { visible, view } = this.camera;
    for (const { seats } of sections) {
      for (const seat of seats) {
        if (contains(visible, seat)) this.stamp(seat, this.lookOf(seat), view.scale);
      }
    }
    for (const seat of this.scene.selected) this.stamp(seat, this.chosenLook(seat), view.scale);
  }

  private nameRowsAndSections(sections: Section[]) {
    const { scale } = this.camera.view;
    const { colours } = this.scene;
    if (scale >= SCALE_FOR_ROW_NAMES) {
      this.setText(clamp(scale * 0.42, 9, 16), colours.muted);
      for (const row of sections.flatMap(({ rows }) => rows))
        this.write(row.name, row.namePosition);
    }
    if (this.venue.sections.length >= LEAST_SECTIONS_NAMED) {
      this.setText(clamp(scale * 0.8, 10, 22), colours.ink);
      for (const { name, namePosition } of sections) this.write(name, namePosition);
    }
  }

  private lookOf(seat: Seat): Look {
    const { supply, colours } = this.scene;
    if (!supply.isOffered(seat)) {
      return { fill: colours.taken, radius: supply.isFree(seat) ? 0.38 : 0.2 };
    }
    return {
      fill: colours.prices[supply.bandOf(seat)?.colour ?? 0] ?? colours.ink,
      radius: 0.39,
      ink: colours.surface,
      symbol: seat.kind === "standard" ? undefined : seat.kind,
      label: this.camera.view.scale >= SCALE_FOR_SEAT_LABELS ? seat.seat : undefined,
    };
  }

  private chosenLook(seat: Seat): Look {
    const { supply, colours } = this.scene;
    const look = { radius: 0.47, ink: colours.surface };
    if (supply.isFree(seat)) return { ...look, fill: colours.ink, symbol: "chosen" };
    return { ...look, fill: colours.bad, symbol: "lost" };
  }

  private stamp(at: Point, look: Look, scale: number) {
    const size = Math.round(scale * this.pixelRatio);
    const { x, y } = this.toPixels(at);
    const stamp = this.stamps.of(look, size);
    this.context.drawImage(stamp, Math.round(x - size / 2), Math.round(y - size / 2));
  }
}
