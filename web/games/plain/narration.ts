// The move list and the screen reader's sentences, from effects of any shape.

import type { Frame } from "../../api";
import { t } from "../../i18n";
import type { Move } from "../game";
import { actionText, capitalised, cut, isRecord, type Messages, spaced } from "./words";

const MOST_EFFECTS = 20;
const LONGEST_LINE = 120;

/** The page itself tells of these. */
const LEAVING: unknown[] = ["resigned", "timed_out"];

export function movesIn(messages: Messages, frame: Frame, before?: Frame): Move[] {
  const actor = frame.cause === "acted" && before ? actorOf(frame, before) : null;
  const effects = frame.effects.slice(0, MOST_EFFECTS).map((effect) => (isRecord(effect) ? effect : { text: effect }));
  const lines: Move[] = [];
  for (const effect of effects.filter(({ type }) => !LEAVING.includes(type))) {
    const seat = typeof effect.seat === "number" && effect.seat in frame.players ? effect.seat : actor;
    const [text, line] = [effectText(messages, effect), lines.at(-1)];
    if (line?.seat === seat) line.text = cut(`${line.text}; ${text}`, LONGEST_LINE);
    else lines.push({ seat, text: cut(text, LONGEST_LINE) });
  }
  if (!lines.length && actor !== null) lines.push({ seat: actor, text: t("plain.moved") });
  if (lines[0] && before && actor !== null) lines[0].number = before.step + 1;
  return lines;
}

export const announcement = (moves: Move[], names: string[]): string =>
  moves.map(({ seat, text }) => `${seat === null ? capitalised(text) : `${names[seat]}: ${text}`}.`).join(" ");

/** A frame does not say who acted. It is the seat that is no longer awaited, or else the only one that was. */
const actorOf = (frame: Frame, { to_act: awaited }: Frame): number | null =>
  (awaited.length === 1 ? awaited[0] : awaited.find((seat) => !frame.to_act.includes(seat))) ?? null;

function effectText(messages: Messages, effect: Record<string, unknown>): string {
  const { type, seat: _, ...rest } = Object.fromEntries(Object.entries(effect).filter(([, value]) => value !== null));
  const values = Object.entries(rest).map(([name, value]) => [name, inOneLine(value)] as const);
  const own = messages(`effect.${type}`, Object.fromEntries(values));
  if (own !== undefined) return own;
  const action = rest.action ?? rest.move ?? rest.text;
  if (action !== undefined) return actionText(messages, inOneLine(action));
  const kind = typeof type === "string" && type !== "moved" ? spaced(type) : t("plain.moved");
  if (values.length === 1 && !isRecord(Object.values(rest)[0])) return `${kind} ${values[0]?.[1]}`;
  return values.length ? `${kind} (${inOneLine(rest)})` : kind;
}

function inOneLine(value: unknown, depth = 0): string {
  if (typeof value === "boolean") return t(value ? "plain.yes" : "plain.no");
  if (typeof value !== "object" || value === null) return String(value ?? "—");
  if (depth > 2) return "…";
  return Object.entries(value)
    .slice(0, LONGEST_LINE)
    .map(([key, one]) => (Array.isArray(value) ? "" : `${spaced(key)} `) + inOneLine(one, depth + 1))
    .join(Array.isArray(value) ? " " : ", ");
}
