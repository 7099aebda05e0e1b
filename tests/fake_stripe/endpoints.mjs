// The part of Stripe's API that the fake has. Faults and the call log use the names given here.
import { invalid } from "./errors.mjs";
import { boolean, integer, listOf, mapOf, matching, oneOf, text } from "./parameters.mjs";

const metadata = mapOf(matching(/^.{0,500}$/s));
const expand = listOf(oneOf("latest_charge"));
const paging = { limit: integer, starting_after: text, created: mapOf(integer) };
const confirming = {
  confirmation_token: text,
  payment_method: text,
  return_url: matching(/^\w+:\/\/./),
  use_stripe_sdk: boolean,
  expand,
};

function expanded(account, intent, fields) {
  if (!fields?.length || !intent.latest_charge) return intent;
  return { ...intent, latest_charge: account.find("charge", intent.latest_charge) };
}

/** Newest first. */
function page(account, kind, { limit = 10, starting_after, created = {}, payment_intent }) {
  if (limit < 1 || limit > 100) throw invalid("parameter_invalid_integer", "limit is 1 to 100");
  const all = account.all(kind).reverse();
  const start = starting_after ? all.indexOf(account.find(kind, starting_after)) + 1 : 0;
  const { gte = 0, gt = 0, lte = Infinity, lt = Infinity } = created;
  const kept = all
    .slice(start)
    .filter(({ created: at }) => at >= gte && at > gt && at <= lte && at < lt)
    .filter((object) => !payment_intent || object.payment_intent === payment_intent);
  return { object: "list", data: kept.slice(0, limit), has_more: kept.length > limit };
}

const onIntent = (act) => (account, parameters, id) => {
  const intent = act(account, account.find("payment_intent", id), parameters);
  return expanded(account, intent, parameters.expand);
};

const readers = (kind) => ({
  [`get_${kind}`]: {
    route: `GET /v1/${kind}s/{id}`,
    shape: {},
    run: (account, _, id) => account.find(kind, id),
  },
  [`list_${kind}s`]: {
    route: `GET /v1/${kind}s`,
    shape: { ...paging, payment_intent: text },
    run: (account, parameters) => page(account, kind, parameters),
  },
});

export const endpoints = {
  create: {
    route: "POST /v1/payment_intents",
    shape: {
      amount: integer,
      currency: matching(/^[a-z]{3}$/),
      metadata,
      description: text,
      allowed_payment_method_types: listOf(oneOf("card")),
      confirm: boolean,
      ...confirming,
    },
    required: ["amount", "currency"],
    run: (account, parameters) =>
      expanded(account, account.createIntent(parameters), parameters.expand),
  },
  confirm: {
    route: "POST /v1/payment_intents/{id}/confirm",
    shape: confirming,
    run: onIntent((account, intent, parameters) => account.confirm(intent, parameters)),
  },
  cancel: {
    route: "POST /v1/payment_intents/{id}/cancel",
    shape: {
      cancellation_reason: oneOf("abandoned", "duplicate", "fraudulent", "requested_by_customer"),
      expand,
    },
    run: onIntent((account, intent, parameters) => account.cancel(intent, parameters)),
  },
  get: {
    route: "GET /v1/payment_intents/{id}",
    shape: { expand },
    run: onIntent((_, intent) => intent),
  },
  list: {
    route: "GET /v1/payment_intents",
    shape: { ...paging, expand: listOf(oneOf("data\\.latest_charge")) },
    run(account, parameters) {
      const list = page(account, "payment_intent", parameters);
      const data = list.data.map((intent) => expanded(account, intent, parameters.expand));
      return { ...list, data };
    },
  },
  refund: {
    route: "POST /v1/refunds",
    shape: {
      payment_intent: text,
      amount: integer,
      metadata,
      reason: oneOf("duplicate", "fraudulent", "requested_by_customer"),
    },
    required: ["payment_intent"],
    run: (account, parameters) =>
      account.refund(account.find("payment_intent", parameters.payment_intent), parameters),
  },
  get_token: {
    route: "GET /v1/confirmation_tokens/{id}",
    shape: {},
    run: (account, _, id) => account.find("confirmation_token", id),
  },
  get_method: {
    route: "GET /v1/payment_methods/{id}",
    shape: {},
    run: (account, _, id) => account.findMethod(id),
  },
  ...readers("refund"),
  ...readers("dispute"),
};
