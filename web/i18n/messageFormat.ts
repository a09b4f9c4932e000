// Fills in ICU messages that no build has compiled. The Content-Security-Policy forbids compiling them here.

import { parse, type Token } from "@messageformat/parser";

type Values = Record<string, unknown>;

/** A message that cannot be read is shown as it is written. */
export function compile(message: string, language: string): (values?: object) => string {
  try {
    const tokens = parse(message);
    return (values = {}) => fill(tokens, values as Values, language, 0);
  } catch {
    return () => message;
  }
}

function fill(tokens: Token[], values: Values, language: string, count: number): string {
  const parts = tokens.map((token) => {
    if (token.type === "content") return token.value;
    if (token.type === "octothorpe") return count.toLocaleString(language);
    const value = values[token.arg];
    if (token.type === "argument") return value;
    if (token.type === "function") return token.key === "number" ? Number(value).toLocaleString(language) : value;
    const plural = token.type !== "select";
    const number = plural ? Number(value) - (token.pluralOffset ?? 0) : count;
    const type = token.type === "selectordinal" ? "ordinal" : "cardinal";
    const keys = plural ? [`=${value}`, new Intl.PluralRules(language, { type }).select(number)] : [`${value}`];
    const [chosen] = [...keys, "other"].flatMap((key) => token.cases.filter((one) => one.key === key));
    return fill(chosen?.tokens ?? [], values, language, number);
  });
  return parts.join("");
}
