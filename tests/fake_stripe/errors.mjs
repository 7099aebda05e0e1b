/** An answer other than 200, in the shape of Stripe's error object. */
export class StripeError extends Error {
  constructor(status, message, fields = {}, headers = {}) {
    super(message);
    const error = { type: "invalid_request_error", message, ...fields };
    this.answer = { status, headers, body: { error } };
  }
}

export const invalid = (code, message, fields) =>
  new StripeError(400, message, { code, ...fields });

/** What `work` returns as a 200, or the StripeError that it throws; a copy that no longer changes. */
export function answerOf(work) {
  try {
    return { status: 200, body: structuredClone(work()) };
  } catch (error) {
    if (error instanceof StripeError) return structuredClone(error.answer);
    throw error;
  }
}
