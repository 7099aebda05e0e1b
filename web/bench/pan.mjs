// Measures how smoothly a map of 50,000 seats pans: `USHER_ADMIN_KEY=... node bench/pan.mjs URL`.
// It makes an unlisted test event of its own on the Usher at URL, and closes it afterwards.
import { randomUUID } from "node:crypto";
import { chromium } from "playwright-core";

const SECTIONS = 100;
const ROWS = 20;
const SEATS_IN_A_ROW = 25;
const FRAMES = 180;
const ZOOM_STEPS = 8;
/** Zooms by a factor of about 1.75. */
const WHEEL_STEP = -240;
const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
  desktop: { viewport: { width: 1280, height: 900 }, deviceScaleFactor: 1 },
};

const url = process.argv[2];
if (!url || !process.env.USHER_ADMIN_KEY) {
  console.error("Usage: USHER_ADMIN_KEY=... node bench/pan.mjs URL");
  process.exit(2);
}

async function admin(method, path, body) {
  const isCsv = typeof body === "string";
  const response = await fetch(new URL(`/v1/admin${path}`, url), {
    method,
    body: isCsv ? body : JSON.stringify(body),
    headers: {
      Authorization: `Bearer ${process.env.USHER_ADMIN_KEY}`,
      "Content-Type": isCsv ? "text/csv" : "application/json",
    },
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response.json();
}

/** Sections packed as tightly as real ones, since a frame costs by the seats in sight. */
function plan() {
  const lines = ["section,row,seat,category,x,y"];
  for (let section = 0; section < SECTIONS; section++) {
    for (let place = 0; place < ROWS * SEATS_IN_A_ROW; place++) {
      const [row, seat] = [Math.floor(place / SEATS_IN_A_ROW), place % SEATS_IN_A_ROW];
      const x = (section % 10) * (SEATS_IN_A_ROW + 2) + seat;
      const y = (Math.floor(section / 10) * (ROWS + 2) + row) * 1.25;
      lines.push([101 + section, row + 1, seat + 1, "ABC"[section % 3], x, y].join());
    }
  }
  return lines.join("\n");
}

async function createEvent() {
  const venue = await admin("POST", "/venues?name=Pan+benchmark", plan());
  return admin("POST", "/events", {
    slug: `pan-${randomUUID().slice(0, 8)}`,
    name: "Pan benchmark",
    timezone: "UTC",
    currency: "EUR",
    payments: "test",
    listed: false,
    starts_at: new Date(Date.now() + 86_400_000).toISOString(),
    venue: venue.id,
    prices: { A: 9000, B: 6000, C: 3000 },
    admission: { mode: "open" },
  });
}

/** Runs in the page: moves the pressed pointer once a frame, and returns the frames' lengths in ms. */
async function dragInCircles(canvas, frames) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const lengths = [];
  let before = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const clientX = x + width / 2 + 100 * Math.sin(frame / 10);
    const clientY = y + height / 2 + 100 * (1 - Math.cos(frame / 10));
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    lengths.push(now - before);
    before = now;
  }
  return lengths;
}

async function measure(page, screen) {
  const canvas = page.getByRole("img", { name: "Seat map" });
  for (let step = 1; step <= ZOOM_STEPS; step++) {
    await canvas.hover();
    await canvas.dispatchEvent("wheel", { deltaY: WHEEL_STEP, ...(await middleOf(canvas)) });
    await page.mouse.down();
    const lengths = await canvas.evaluate(dragInCircles, FRAMES);
    await page.mouse.up();
    const perSecond = (1000 * FRAMES) / lengths.reduce((sum, length) => sum + length);
    const p99 = lengths.sort((a, b) => a - b)[Math.floor(0.99 * FRAMES)];
    console.log(
      `${screen}, zoom step ${step}: ${perSecond.toFixed(1)} frames/s, p99 ${p99.toFixed(0)} ms`,
    );
  }
}

async function middleOf(canvas) {
  const { x, y, width, height } = await canvas.boundingBox();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

const { slug } = await createEvent();
const buyers = await admin("POST", "/buyers", { emails: [`${slug}@example.com`] });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
try {
  for (const [screen, options] of Object.entries(SCREENS)) {
    const device = await browser.newContext({ ...options, baseURL: url });
    await device.addCookies([{ name: "usher_token", value: buyers.data[0].token, url }]);
    const page = await device.newPage();
    await page.goto(`/events/${slug}/choose`);
    await measure(page, screen);
    await device.close();
  }
} finally {
  await browser.close();
  await admin("PATCH", `/events/${slug}`, { closes_at: new Date().toISOString() });
}
