import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "../../scripts/cluster/client.mjs";
import { uniqueName } from "../../scripts/cluster/organiser.mjs";
import { freePort, host } from "../../scripts/cluster/ports.mjs";
import { Postgres } from "../../scripts/cluster/postgres.mjs";
import { until } from "../../scripts/cluster/until.mjs";
import { Usher } from "../../scripts/cluster/usher.mjs";
import { offsetOf, withFalseClock } from "./faketime.mjs";

export const [minute, hour, day] = [60_000, 3_600_000, 86_400_000];

/** Usher takes the time from its database, so this one clock moves every expiry. */
class ClockedPostgres extends Postgres {
  secondsAhead = 0;

  command() {
    return withFalseClock({ FAKETIME: offsetOf(this.secondsAhead) }, super.command());
  }
}

/** One Usher on a PostgreSQL whose clock can be set. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "usher-site-"));
  /** Stands for the world outside, and answers everything with 204. */
  #neighbour = createServer((request, reply) => {
    request.resume();
    reply.writeHead(204).end();
  });

  /** Calls `use` with a site whose database is empty and runs from `time`, and then removes it. */
  static async lend(time, use) {
    const site = new Site();
    try {
      await site.#create(time);
      return await use(site);
    } finally {
      await site.#remove();
    }
  }

  async #create(time) {
    // Under root, PostgreSQL runs as another user, who has to get through.
    chmodSync(this.folder, 0o711);
    await once(this.#neighbour.listen(0, host), "listening");
    this.neighbour = `${host}:${this.#neighbour.address().port}`;
    this.postgres = new ClockedPostgres(this.folder, "home", await freePort(), uniqueName("pass"));
    await this.postgres.create();
    await this.setClock(time);
  }

  async #remove() {
    await this.usher?.stop();
    await this.postgres?.stop();
    this.#neighbour.close();
    this.#neighbour.closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }

  /** Starts an Usher with these options, in place of any that runs. */
  async serve(options = {}) {
    await this.usher?.stop();
    const port = this.usher?.port ?? (await freePort());
    const database = this.postgres.url();
    this.usher = new Usher(this.folder, uniqueName("usher"), port, { database, ...options });
    this.visitor = new Client(this.usher.url);
    await this.usher.start();
    const key = options["admin-key"] ?? /once: (\S+)/.exec(this.usher.log)?.[1];
    if (key) this.owner = this.visitor.as(key);
  }

  /** In milliseconds since 1970. */
  get now() {
    return Date.now() + this.postgres.secondsAhead * 1000;
  }

  /** As the API takes it. */
  timeIn(milliseconds) {
    return new Date(this.now + milliseconds).toISOString();
  }

  /** Restarts everything, no earlier than `time`. */
  async setClock(time) {
    await this.usher?.stop();
    await this.postgres.stop();
    this.postgres.secondsAhead = Math.ceil((time - Date.now()) / 1000);
    await this.postgres.start();
    await this.usher?.start();
  }

  async tables() {
    const names = "select tablename from pg_tables where schemaname = 'public' order by 1";
    return (await this.postgres.sql(names)).split("\n");
  }

  /** The secret of the latest link that makes an owner. */
  get ownerLink() {
    return this.usher.log.match(/(?<=first-run#)\w+/g).at(-1);
  }

  /** Asks `route` for a sign-in code, and takes it out of the mailbox. */
  async mailedCode(route, email) {
    await this.visitor.demand("POST", route, { email });
    const folder = join(this.usher.folder, "mail");
    return until(`a code for ${email}`, () => {
      const names = existsSync(folder) ? readdirSync(folder) : [];
      for (const name of names.filter((each) => each.endsWith(".eml"))) {
        const mail = readFileSync(join(folder, name), "utf8");
        const code = mail.includes(email) && /^Subject: (\d+) is your/m.exec(mail)?.[1];
        if (!code) continue;
        rmSync(join(folder, name));
        return code;
      }
      return undefined;
    });
  }
}

export function cookieIn(reply, name) {
  const line = reply.headers["set-cookie"].find((each) => each.startsWith(`${name}=`));
  return line.slice(name.length + 1, line.indexOf(";"));
}

/** The `altcha` that answers a challenge. */
export function solve({ challenge, maxnumber, salt, signature }) {
  for (let number = 0; number <= maxnumber; number++) {
    if (createHash("sha256").update(`${salt}${number}`).digest("hex") === challenge)
      return btoa(JSON.stringify({ algorithm: "SHA-256", challenge, number, salt, signature }));
  }
  throw new Error("The challenge has no solution");
}
