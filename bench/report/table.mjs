// Prints the medians as a Markdown table: `node bench/report/table.mjs build/bench-*.tsv`.
import { figure, readResults, times } from "./results.mjs";

const rows = readResults(process.argv.slice(2)).map((row) => [
  row.work,
  figure(row.rate),
  `${figure(row.baselineRate)}, ${row.baseline}`,
  times(row.ratio),
  `${times(row.lowest)} to ${times(row.highest)}`,
  `${row.target}×, ${row.ratio >= row.target ? "met" : "missed"}`,
]);
const head = ["Work", "Usher, a second", "Baseline", "Ratio", "Range", "Target"];
const widths = head.map((title, column) =>
  Math.max(title.length, ...rows.map((row) => row[column].length)),
);

console.log();
for (const row of [head, widths.map((width) => "-".repeat(width)), ...rows]) {
  console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
}
