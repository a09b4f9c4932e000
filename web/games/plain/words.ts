// A game's texts on the plain table: its own messages where it has them, and otherwise what its rules wrote.

/** The game's message of that key, in the reader's language. */
export type Messages = (key: string, values?: Record<string, unknown>) => string | undefined;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const cut = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "cards held", of `cards_held` or `cardsHeld`. */
export const spaced = (key: string): string =>
  key.replace(/([a-z])([A-Z])(?=[a-z])/g, (_, last, first) => `${last} ${first.toLowerCase()}`).replaceAll("_", " ");

/** A layout's label is the key of a message, or else the text itself. */
export function labelText(messages: Messages, label = "", values: Record<string, string> = {}): string {
  const filled = Object.fromEntries(Object.entries(values).map(([name, text]) => [name, labelText(messages, text)]));
  const fill = (whole: string, name: string) => (Object.hasOwn(filled, name) ? String(filled[name]) : whole);
  return label && (messages(label, filled) ?? label.replace(/\{(\w+)\}/g, fill));
}

export const actionText = (messages: Messages, action: string): string => messages(`action.${action}`) ?? action;
