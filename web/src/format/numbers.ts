import type { SaleEvent } from "../api/types";

const preferred = new Intl.DateTimeFormat().resolvedOptions().locale;

/** The pages are in English, so dates and numbers are too: the reader's own English if they have one. */
export const locale = preferred.startsWith("en") ? preferred : "en-GB";

export const formatCount = (count: number) => count.toLocaleString(locale);

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** Intl's idea of a currency's digits differs from ISO 4217's, which the amounts follow. */
export function formatMoney(
  amount: number,
  { currency, currency_digits: digits }: Pick<SaleEvent, "currency" | "currency_digits">,
) {
  if (amount === 0) return "Free";
  return (amount / 10 ** digits).toLocaleString(locale, {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
