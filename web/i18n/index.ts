import { getPreference, setPreference } from "../preferences";

export type Language = "en" | "ru";

let current: Language = (getPreference("language") ?? navigator.language).startsWith("ru") ? "ru" : "en";

export const language = (): Language => current;

export function setLanguage(chosen: Language): void {
  current = chosen;
  setPreference("language", chosen);
}

/**
 * Each phrase is a pair, English then Russian, so the compiler refuses one that lacks a translation.
 * Read a phrase when rendering, never at import: the language can change.
 */
export function phrasebook<Book extends Record<string, readonly [unknown, unknown]>>(
  book: Book & { [Name in keyof Book]: readonly [unknown, Widened<Book[Name][0]>] },
): { readonly [Name in keyof Book]: Widened<Book[Name][0]> } {
  const getters = Object.entries(book).map(([name, pair]) => [name, { get: () => pair[current === "ru" ? 1 : 0] }]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as never;
}

type Widened<Phrase> = Phrase extends string ? string : Phrase;

/** `counted(2, "move", "moves")`; in Russian `counted(2, "ход", "хода", "ходов")`. */
export function counted(count: number, one: string, few: string, many = few): string {
  const form = new Intl.PluralRules(current).select(count);
  return `${count.toLocaleString(current)}\u00a0${form === "one" ? one : form === "many" ? many : few}`;
}

/** "A, B and C". */
export const listed = (items: string[]): string =>
  new Intl.ListFormat(current === "en" ? "en-GB" : current).format(items);
