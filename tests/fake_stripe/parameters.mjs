// Stripe's form encoding. A shape maps each parameter's name to the function that reads it.
import { invalid } from "./errors.mjs";

function refuse(name, expected) {
  throw invalid("parameter_invalid", `${name} must be ${expected}`, { param: name });
}

export const matching = (pattern) => (value, name) =>
  typeof value === "string" && pattern.test(value) ? value : refuse(name, `like ${pattern}`);
export const text = matching(/./);
export const oneOf = (...words) => matching(new RegExp(`^(${words.join("|")})$`));
export const integer = (value, name) => Number(matching(/^\d+$/)(value, name));
export const boolean = (value, name) => oneOf("true", "false")(value, name) === "true";

export const mapOf = (read) => (value, name) => {
  if (typeof value === "string") refuse(name, "given with brackets");
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, read(item, name)]));
};
export const listOf = (read) => (value, name) => Object.values(mapOf(read)(value, name));

/** `a=1&b[c]=2&d[]=3` becomes `{a: "1", b: {c: "2"}, d: {0: "3"}}`. */
function nest(form) {
  const nested = Object.create(null);
  for (const [name, value] of new URLSearchParams(form)) {
    const [, outer = name, inner] = /^(\w+)\[([^\]]*)\]$/.exec(name) ?? [];
    if (inner === undefined) {
      nested[outer] = value;
    } else {
      const key = inner || Object.keys(nested[outer] ?? {}).length;
      nested[outer] = { ...nested[outer], [key]: value };
    }
  }
  return nested;
}

/** Refuses a parameter that is unknown, malformed, or required and absent. */
export function readParameters(form, shape, required = []) {
  const given = nest(form);
  for (const param of required) {
    if (!(param in given)) throw invalid("parameter_missing", `${param} is missing`, { param });
  }
  const read = ([param, value]) => {
    if (Object.hasOwn(shape, param)) return [param, shape[param](value, param)];
    throw invalid("parameter_unknown", `${param} is not a parameter here`, { param });
  };
  return Object.fromEntries(Object.entries(given).map(read));
}
