// A view of any shape, made readable.

import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import { Owner } from "./Mark";
import { capitalised, cut, isRecord, type Messages, spaced } from "./words";

const MOST_VALUES = 1500;
const DEEPEST = 6;
const LONGEST_TEXT = 2000;
/** The longest text that is shown in a box of its own, as a card or a cell. */
const SHORT = 24;

// A view does not say what its numbers mean, and two dice are not two players. So these go by the key's words.
const NAMES_A_SEAT = /\b(seat|player|you|turn|to (move|act|play)|winner|leader|dealer|owner)$/i;
const LISTS_SEATS =
  /\b(by seat|seats|players|hands|hand (size|count)s|scores?|points|tricks|bids|choices|chosen|held)$/i;
const NAMES_A_BOARD = /\b(board|grid|cells|squares)$/i;

interface Drawing {
  names: string[];
  messages: Messages;
  /** How many more values may be drawn. */
  room: number;
}

/** A value, what it was before the last move, and where in the view it is. */
interface Place {
  value: unknown;
  was: unknown;
  key: string;
  depth: number;
}

export function ViewData(props: { view: unknown; before: unknown; names: string[]; messages: Messages }) {
  const drawing = { names: props.names, messages: props.messages, room: MOST_VALUES };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, also by keyboard
    <section class="plain-view" tabIndex={0} aria-label={t("plain.board")}>
      {draw({ value: props.view, was: props.before, key: "", depth: 0 }, drawing)}
      {drawing.room < 0 && <p class="faint">{t("plain.tooLarge")}</p>}
    </section>
  );
}

const isScalar = (value: unknown) => typeof value !== "object" || value === null;
const isShort = (value: unknown) => isScalar(value) && String(value).length <= SHORT && !/\n/.test(String(value));

/** Its entries, for as long as there is room. */
function inside<Drawn>(place: Place, drawing: Drawing, each: (entry: Place) => Drawn): Drawn[] {
  const drawn = [];
  for (const [key, value] of Object.entries(place.value as object)) {
    if (--drawing.room < 0) break;
    const was = (place.was as Record<string, unknown> | undefined)?.[key];
    drawn.push(each({ value, was, key, depth: place.depth + 1 }));
  }
  return drawn;
}

function draw(place: Place, drawing: Drawing): ComponentChildren {
  const { value, depth } = place;
  const words = spaced(place.key);
  const rows = NAMES_A_BOARD.test(words) && squared(value);
  if (rows) return drawGrid({ ...place, value: rows, was: squared(place.was) }, drawing);
  if (isScalar(value)) return drawScalar(place, drawing);
  if (!Object.keys(value as object).length) return <span class="faint">—</span>;
  if (depth > DEEPEST) return "…";
  if (!Array.isArray(value)) return drawFields(place, drawing, (key) => keyText(key, drawing));
  if (LISTS_SEATS.test(words) && value.length === drawing.names.length)
    return drawFields(place, drawing, (seat) => <Owner seat={Number(seat)} names={drawing.names} />);
  if (isGrid(value)) return drawGrid(place, drawing);
  if (isDiagram(value)) return <pre>{cut(value.join("\n"), LONGEST_TEXT)}</pre>;
  if (isTable(value)) return drawTable(place, drawing);
  return (
    <ol class={value.every(isShort) ? "plain-chips" : "plain-list"}>
      {inside(place, drawing, (entry) => {
        // A card is not new because the one before it was played.
        const kept = isScalar(entry.value) && Array.isArray(place.was) && place.was.includes(entry.value);
        const shifted = kept && (place.was as unknown[]).length !== value.length;
        return <li key={entry.key}>{draw(shifted ? { ...entry, was: entry.value } : entry, drawing)}</li>;
      })}
    </ol>
  );
}

function drawScalar({ value, was, key }: Place, { names }: Drawing): ComponentChildren {
  const text =
    typeof value === "boolean" ? t(value ? "plain.yes" : "plain.no") : cut(String(value ?? ""), LONGEST_TEXT);
  if (text.includes("\n")) return <pre>{text}</pre>;
  const isSeat = typeof value === "number" && value in names && NAMES_A_SEAT.test(spaced(key));
  return (
    <bdi class={`plain-value ${value === was ? "" : "changed"} ${text.trim() ? "" : "faint"}`}>
      {isSeat ? <Owner seat={value} names={names} /> : text.trim() || "—"}
    </bdi>
  );
}

const keyText = (key: string, { messages }: Drawing): string =>
  messages(`view.${key}`) ?? (/^[a-z]{3}|_/.test(key) ? capitalised(spaced(cut(key, 80))) : cut(key, 80));

const drawFields = (place: Place, drawing: Drawing, label: (key: string) => ComponentChildren) => (
  <dl class={Array.isArray(place.value) ? "plain-by-seat" : undefined}>
    {inside(place, drawing, (field) => (
      <div key={field.key}>
        <dt>{label(field.key)}</dt>
        <dd>{draw(field, drawing)}</dd>
      </div>
    ))}
  </dl>
);

/** The rows of a square board that is written as one list or one word. */
function squared(value: unknown): unknown[][] | undefined {
  const cells = typeof value === "string" && !/[\n/|]/.test(value) ? [...value] : value;
  const side = Array.isArray(cells) && cells.every(isShort) ? Math.sqrt(cells.length) : 0;
  if (!Array.isArray(cells) || side < 3 || side % 1 || isDiagram(cells)) return undefined;
  return Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
}

const isGrid = (rows: unknown[]): boolean =>
  rows.length > 1 &&
  rows.every((row) => Array.isArray(row) && row.length > 1 && row.length === (rows[0] as unknown[]).length) &&
  rows.flat().every(isShort);

/** Lines of one length that draw something, such as "x.o". Cards and words have no dots or gaps. */
const isDiagram = (lines: unknown[]): boolean =>
  lines.length > 2 &&
  lines.every((line) => typeof line === "string" && line.length > 2 && line.length === (lines[0] as string).length) &&
  /[._#·]| {2}/.test(lines.join(""));

const isTable = (rows: unknown[]): boolean =>
  rows.every((row) => isRecord(row) && Object.values(row).every(isShort)) &&
  new Set(rows.map((row) => JSON.stringify(Object.keys(row as object)))).size === 1;

const drawRows = (place: Place, drawing: Drawing) => (
  <tbody>
    {inside(place, drawing, (row) => (
      <tr key={row.key}>
        {inside(row, drawing, (cell) => (
          <td key={cell.key}>{drawScalar(cell, drawing)}</td>
        ))}
      </tr>
    ))}
  </tbody>
);

const drawGrid = (place: Place, drawing: Drawing) => <table class="plain-cells">{drawRows(place, drawing)}</table>;

const drawTable = (place: Place, drawing: Drawing) => (
  <table>
    <thead>
      <tr>
        {inside({ ...place, value: (place.value as unknown[])[0] }, drawing, ({ key }) => (
          <th key={key}>{keyText(key, drawing)}</th>
        ))}
      </tr>
    </thead>
    {drawRows(place, drawing)}
  </table>
);
