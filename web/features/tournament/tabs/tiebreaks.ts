import { tIfKnown } from "../../../i18n";

export function tiebreak(name: string) {
  const text = (part: string) => tIfKnown(`tiebreak.${name}.${part}`);
  return { short: text("short") ?? name, title: text("title") ?? name, meaning: text("meaning") ?? "" };
}
