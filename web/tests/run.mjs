// Runs the tests: `USHER_BIN=../build/usher npm test [-- NAME...]`, where NAME is tests/NAME.test.ts.
// Node 18 cannot read TypeScript, so they are bundled first.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const SUFFIX = ".test.ts";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const everyName = readdirSync("tests")
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const names = process.argv.length > 2 ? process.argv.slice(2) : everyName;

buildSync({
  entryPoints: names.map((name) => `tests/${name}${SUFFIX}`),
  outdir: "generated/tests",
  bundle: true,
  format: "esm",
  packages: "external",
  platform: "node",
  sourcemap: true,
});

// One file at a time, since each may start a server and a browser.
const failed = names.filter((name) => {
  const command = [
    "--enable-source-maps",
    "--test-reporter=spec",
    `generated/tests/${name}.test.js`,
  ];
  return spawnSync(process.execPath, command, { stdio: "inherit" }).status !== 0;
});
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}`);
  process.exit(1);
}
