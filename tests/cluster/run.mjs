// Runs the tests of topics/ in turn on one cluster. `node tests/cluster/run.mjs TEXT…` runs only those
// whose topic or name has one of the texts.
import { test } from "node:test";
import { Cluster } from "../../scripts/cluster/cluster.mjs";
import { Stage } from "./harness/stage.mjs";

// The count of statements wants no other sale beside it, and the failover leaves a primary dead.
const topics = ["load", "proxy", "nginx", "roles", "redis", "kafka", "tour", "shards"];
const texts = process.argv.slice(2);
const isWanted = (name) => texts.length === 0 || texts.some((text) => name.includes(text));

const cluster = new Cluster();
let hasFailed = false;
try {
  await cluster.start();
  for (const topic of topics) {
    const { default: tests } = await import(`./topics/${topic}.mjs`);
    for (const [claim, check] of Object.entries(tests)) {
      const name = `${topic}: ${claim}`;
      if (!isWanted(name)) continue;
      const stage = new Stage(cluster);
      let hasPassed = false;
      await test(name, { timeout: 480_000 }, async (context) => {
        await check(stage, context);
        hasPassed = true;
      });
      hasFailed ||= !hasPassed;
      await stage.clear();
    }
  }
} catch (error) {
  hasFailed = true;
  console.error(error);
} finally {
  await cluster.stop({ keepFiles: hasFailed });
}
if (hasFailed) {
  console.error(`The cluster's logs are in ${cluster.folder}`);
  process.exitCode = 1;
  // A failed test may have left buyers who keep trying.
  setTimeout(() => process.exit(1), 2000).unref();
}
