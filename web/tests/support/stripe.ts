import { type ChildProcess, spawn } from "node:child_process";
import type { Page } from "playwright-core";
import { eventually } from "./eventually";
import { listeningUrl } from "./listening";
import { standInForStripeJs } from "./stripeJs";

export const STRIPE_JS = "https://js.stripe.com/dahlia/stripe.js";
export const PUBLISHABLE_KEY = "pk_test_fake";

type StripeObject = { id: string; status: string; metadata: { usher_order?: string } };

/** The fake of ../tests/fake_stripe. It sends no webhooks unasked, so pages must do without. */
export class FakeStripe {
  private url = "";
  private program?: ChildProcess;

  /** Returns the options that point `usher serve` at it. */
  async start() {
    const program = spawn(process.execPath, ["../tests/fake_stripe/fake_stripe.mjs"]);
    this.program = program;
    this.url = await listeningUrl(program, "The fake Stripe");
    return [
      `--stripe-api-base=${this.url}`,
      "--stripe-secret-key=sk_test_fake_secret",
      `--stripe-publishable-key=${PUBLISHABLE_KEY}`,
      "--stripe-webhook-secret=whsec_fake_secret",
    ];
  }

  stop() {
    this.program?.kill();
  }

  /** One of the routes in the fake's controls.mjs. */
  private async control(name: string, body?: object) {
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    const response = await fetch(`${this.url}/_fake/${name}`, request);
    const text = await response.text();
    if (!response.ok) throw new Error(`${name}: ${response.status} ${text}`);
    return text;
  }

  /** Also aims the webhooks that are asked for at `origin`. */
  private async booksFor(origin: string): Promise<Record<"intents" | "refunds", StripeObject[]>> {
    const webhook_url = `${origin}/v1/stripe/webhook`;
    await this.control("configure", { webhook_url, webhook_copies: 0 });
    return JSON.parse(await this.control("books"));
  }

  /** The bank answers at last for an order that was paid with `pm_card_processing`. */
  async chargeFor(order: string, origin: string) {
    const { id } = await eventually("the payment to reach the bank", async () =>
      (await this.booksFor(origin)).intents.find(
        ({ metadata, status }) => metadata.usher_order === order && status === "processing",
      ),
    );
    await this.control("settle", { id, status: "succeeded" });
    await this.control("deliver", { type: "payment_intent.succeeded", object: id });
  }

  /** As when a bank sends the money back, days later. Tells the server at `origin` by webhook. */
  async failRefundsOf(order: string, origin: string) {
    const { refunds } = await this.booksFor(origin);
    for (const { id, metadata } of refunds) {
      if (metadata.usher_order !== order) continue;
      await this.control("settle", { id, status: "failed" });
      await this.control("deliver", { type: "refund.failed", object: id });
    }
  }

  /**
   * Answers for Stripe in this page's browser, and refuses every other host but `origin`. Returns
   * the list to which the URL of each such request is added.
   */
  async standInOn(page: Page, origin: string) {
    const requests: string[] = [];
    await page.context().route(
      (url) => url.origin !== origin,
      async (route) => {
        const url = route.request().url();
        requests.push(url);
        if (url === STRIPE_JS) {
          return route.fulfill({
            contentType: "text/javascript",
            body: `(${standInForStripeJs})()`,
          });
        }
        const name = /^https:\/\/api\.stripe\.com\/(\w+)$/.exec(url)?.[1];
        if (!name) return route.abort();
        const body = await this.control(name, route.request().postDataJSON());
        return route.fulfill({ body, headers: { "Access-Control-Allow-Origin": origin } });
      },
    );
    return requests;
  }
}
