import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../../scripts/cluster/until.mjs";

function mailOf(part) {
  const folder = join(part.folder, "mail");
  const names = existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith(".eml"))
    : [];
  return names.map((name) => readFileSync(join(folder, name), "utf8"));
}

/** Waits for one of these processes to write a mail to the address. */
export function mailTo(email, parts) {
  return until(`a mail to ${email}`, () =>
    parts.flatMap(mailOf).find((text) => text.includes(email)),
  );
}
