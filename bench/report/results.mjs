// Reads what bench/run writes: a line a run, of the work, Usher's rate, the baseline, its rate and the target.
import { readFileSync } from "node:fs";

function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A row for each kind of work. Its ratio is the median of the runs' own ratios. */
export function readResults(files) {
  const lines = files.flatMap((file) => readFileSync(file, "utf8").trim().split("\n"));
  const runs = lines.map((line) => line.split("\t"));
  return [...new Set(runs.map(([work]) => work))].map((work) => {
    const own = runs.filter((run) => run[0] === work);
    const ratios = own.map(([, rate, , baselineRate]) => rate / baselineRate);
    return {
      work,
      rate: median(own.map((run) => Number(run[1]))),
      baseline: own[0][2],
      baselineRate: median(own.map((run) => Number(run[3]))),
      target: Number(own[0][4]),
      ratio: median(ratios),
      lowest: Math.min(...ratios),
      highest: Math.max(...ratios),
    };
  });
}

export const figure = (rate) =>
  rate.toLocaleString("en", { maximumFractionDigits: rate < 100 ? 1 : 0 });

export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;
