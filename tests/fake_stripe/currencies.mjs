import { invalid } from "./errors.mjs";

const minimums = {
  usd: 50,
  eur: 50,
  cad: 50,
  aud: 50,
  chf: 50,
  nzd: 50,
  sgd: 50,
  brl: 50,
  inr: 50,
  gbp: 30,
  jpy: 50,
  sek: 300,
  nok: 300,
  dkk: 250,
  pln: 200,
  czk: 1500,
  huf: 17500,
  mxn: 1000,
  hkd: 400,
};
const steps = { isk: 100, ugx: 100, kwd: 10, bhd: 10, jod: 10, omr: 10, tnd: 10 };

export function checkStep(amount, currency) {
  const step = steps[currency] ?? 1;
  if (amount > 0 && amount % step === 0) return;
  const message = `An amount in ${currency} is a positive multiple of ${step}`;
  throw invalid("parameter_invalid_integer", message, { param: "amount" });
}

export function checkCharge(amount, currency) {
  const least = minimums[currency] ?? 1;
  if (amount < least) throw invalid("amount_too_small", `The least amount is ${least}`);
  if (amount > 99_999_999) throw invalid("amount_too_large", "An amount has up to eight digits");
  checkStep(amount, currency);
}
