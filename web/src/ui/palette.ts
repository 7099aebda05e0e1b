// These two are --surface in tokens.css.
const LIGHT_SURFACE = [255, 255, 255];
const DARK_SURFACE = [28, 28, 35];

// Above WCAG's 4.5, which leaves room for text on a tint of the same colour.
const CONTRAST = 6.5;

function luminance(rgb: number[]) {
  const [red = 0, green = 0, blue = 0] = rgb
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: number[], other: number[]) {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** `rgb`, moved towards black (0) or white (255) just far enough to be read on `surface`. */
function readableOn(surface: number[], rgb: number[], towards: 0 | 255) {
  let mixed = rgb;
  for (let share = 0; contrast(mixed, surface) < CONTRAST; share += 0.02) {
    mixed = rgb.map((channel) => Math.round(channel + (towards - channel) * share));
  }
  return `rgb(${mixed.join(" ")})`;
}

/** The custom properties that give an element of class `themed` an event's "#rrggbb". */
export function paletteOf(color: string | null | undefined) {
  if (!color) return {};
  const rgb = [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
  return {
    "--brand": color,
    "--brand-deep": readableOn(LIGHT_SURFACE, rgb, 0),
    "--brand-bright": readableOn(DARK_SURFACE, rgb, 255),
  };
}
