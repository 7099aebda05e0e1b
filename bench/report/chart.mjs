// Draws the medians: `node bench/report/chart.mjs build/bench-*.tsv > docs/images/performance.svg`.
import { figure, readResults, times } from "./results.mjs";

const width = 760;
const margin = 20;
const barsLeft = 200;
const longestBar = 410;
const barHeight = 13;
const rowHeight = 38;
const usherColour = "#2457c5";
const baselineColour = "#aab2bd";

const rows = readResults(process.argv.slice(2));
const shapes = [];
let y = margin;

function text(x, top, words, attributes = "") {
  shapes.push(`<text x="${x}" y="${top + 11}" ${attributes}>${words}</text>`);
}

function bar(top, rate, fullRate, colour) {
  const length = Math.max(1, Math.round((rate / fullRate) * longestBar));
  shapes.push(
    `<rect x="${barsLeft}" y="${top}" width="${length}" height="${barHeight}" fill="${colour}"/>`,
  );
  text(barsLeft + length + 6, top, figure(rate), 'font-size="11"');
}

/** The rows of one baseline share a scale. */
function panel(baseline, own) {
  const fullRate = Math.max(...own.flatMap((row) => [row.rate, row.baselineRate]));
  const title = `<tspan fill="${usherColour}">Usher</tspan> beside <tspan fill="#6b7480">${baseline}</tspan>, a second`;
  text(margin, y, title, 'font-weight="bold"');
  y += 24;
  for (const row of own) {
    text(margin, y + 7, row.work);
    bar(y, row.rate, fullRate, usherColour);
    bar(y + barHeight + 1, row.baselineRate, fullRate, baselineColour);
    text(width - margin, y + 7, times(row.ratio), 'text-anchor="end" font-weight="bold"');
    y += rowHeight;
  }
  y += 12;
}

for (const baseline of new Set(rows.map((row) => row.baseline))) {
  const own = rows.filter((row) => row.baseline === baseline);
  panel(baseline, own);
}

console.log(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y}" viewBox="0 0 ${width} ${y}"
  font-family="system-ui, sans-serif" font-size="13" fill="#1c2430">
<title>Usher's rates beside their baselines</title>
<rect width="100%" height="100%" fill="#fff"/>
${shapes.join("\n")}
</svg>`);
