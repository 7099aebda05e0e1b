// The processes of bench/payments.mjs: the fake Stripe, and an Usher that is pointed at it.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "../scripts/cluster/until.mjs";

const fakeStripe = fileURLToPath(new URL("../tests/fake_stripe/fake_stripe.mjs", import.meta.url));

/** `{status, body}`. Like a patient buyer, it asks again while the server is down. */
export function call(url, body, headers = {}) {
  const request = { headers: { "Content-Type": "application/json", ...headers } };
  if (body) {
    Object.assign(request, { method: "POST", body: body.text ?? JSON.stringify(body) });
  }
  return until(`an answer from ${url}`, async () => {
    try {
      const reply = await fetch(url, request);
      return reply.status !== 503 && { status: reply.status, body: await reply.json() };
    } catch {
      return false;
    }
  });
}

export function bodyOf({ status, body }) {
  if (status >= 300) throw new Error(`Refused with ${status}: ${JSON.stringify(body)}`);
  return body;
}

export class Stage {
  #key = randomUUID();
  #children = [];
  #binary;
  #rate;
  #folder;
  #server;
  #stripeUrl;
  url = "http://127.0.0.1:0";

  constructor(binary, rate) {
    this.#binary = binary;
    this.#rate = rate;
  }

  async open(stripeSettings) {
    this.#folder = await mkdtemp(join(tmpdir(), "usher-payments-"));
    // Under root, PostgreSQL runs as another user, who has to get through.
    await chmod(this.#folder, 0o755);
    this.#stripeUrl = await listening(this.#spawn(process.execPath, [fakeStripe]));
    await this.#serve();
    const webhook_url = `${this.url}/v1/stripe/webhook`;
    await this.stripe("configure", { rate: this.#rate, webhook_url, ...stripeSettings });
  }

  async close() {
    for (const child of this.#children.reverse()) {
      if (child.kill()) await once(child, "exit");
    }
    await rm(this.#folder, { recursive: true, maxRetries: 10 });
  }

  async crash() {
    this.#server.kill("SIGKILL");
    await once(this.#server, "exit");
    await this.#serve();
  }

  async stripe(control, body) {
    return bodyOf(await call(`${this.#stripeUrl}/_fake/${control}`, body));
  }

  async admin(path, body, headers) {
    const authorised = { Authorization: `Bearer ${this.#key}`, ...headers };
    return bodyOf(await call(`${this.url}/v1/admin${path}`, body, authorised));
  }

  /** Every page of a list. */
  async list(path, after = "") {
    const { data, next } = await this.admin(`${path}?limit=1000${after}`);
    return next ? data.concat(await this.list(path, `&after=${next}`)) : data;
  }

  async reconcile(slug) {
    const options = ["--url", this.url, ...this.#stripeOptions(), slug];
    const command = this.#spawn(this.#binary, ["reconcile", ...options]);
    const [status] = await once(command, "close");
    return { status, output: command.log.trim() };
  }

  #stripeOptions() {
    return [`--stripe-api-base=${this.#stripeUrl}`, "--stripe-secret-key=sk_test_fake_secret"];
  }

  async #serve() {
    this.#server = this.#spawn(this.#binary, [
      "serve",
      `--data=${join(this.#folder, "data")}`,
      `--listen=${new URL(this.url).host}`,
      ...this.#stripeOptions(),
      "--stripe-publishable-key=pk_test_fake",
      "--stripe-webhook-secret=whsec_fake_secret",
      `--stripe-rate=${this.#rate}`,
    ]);
    this.url = await listening(this.#server);
  }

  /** None of the caller's USHER_ settings reach it. */
  #spawn(program, options) {
    const env = { PATH: process.env.PATH, USHER_ADMIN_KEY: this.#key };
    const child = Object.assign(spawn(program, options, { env }), { log: "" });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        child.log += text;
      });
    }
    this.#children.push(child);
    return child;
  }
}

function listening(child) {
  return until("a server to listen", () => {
    if (child.exitCode !== null) throw new Error(`A server ended:\n${child.log}`);
    return /^Listening on (\S+)\n/m.exec(child.log)?.[1];
  });
}
