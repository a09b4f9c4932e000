import { useState } from "preact/hooks";
import type { LayoutCell, LayoutGrid } from "../../../api";
import { t } from "../../../i18n";
import { BOX, Lettering, Piece } from "../Mark";
import { Item } from "./Item";
import { type PartProps, spoken } from "./parts";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Beyond this many columns, the lines and the edges' labels are finer. */
const DENSE = 12;

type Square = { x: number; y: number; cell: LayoutCell; was: string; is: string };

const contentOf = (cell?: LayoutCell | null): string => `${cell?.seat ?? ""}/${cell?.label ?? ""}`;
const EMPTY = contentOf();

export function Grid({ part, before = part, names, text, turn }: PartProps<LayoutGrid>) {
  const { cells, columns = [], rows = [] } = part;
  const [width, height] = [cells[0]?.length ?? 1, cells.length];
  const table = cells.map((row, y) =>
    row.map((cell, x) => cell && { x, y, cell, is: contentOf(cell), was: contentOf(before.cells[y]?.[x]) }),
  );
  const squares = table.flat().flatMap((square) => square ?? []);
  const [cursor, setCursor] = useState({ x: 0, y: 0 });
  const tabStop = table[cursor.y]?.[cursor.x] ?? squares[0];
  const sharing = new Map<unknown, number>();
  for (const { cell } of squares) sharing.set(cell.click, (sharing.get(cell.click) ?? 0) + 1);
  const vacated = squares.filter(({ is, was }) => is === EMPTY && was !== EMPTY);

  function walk(event: KeyboardEvent & { currentTarget: HTMLElement }, from: Square) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    // Elsewhere the arrows step through the moves.
    event.stopPropagation();
    let { x, y } = from;
    do [x, y] = [x + step[0], y + step[1]];
    while (table[y]?.[x] === null);
    event.currentTarget.closest("table")?.querySelector<HTMLElement>(`[data-at="${x} ${y}"]`)?.focus();
  }

  function draw(square: Square) {
    const { x, y, cell, is, was } = square;
    const [column, row, label] = [text(columns[x]), text(rows[y]), text(cell.label)];
    const place = column && row ? `${column} ${row}` : t("plain.cell", { column: column || x + 1, row: row || y + 1 });
    // A piece slides if there is just one cell that it can have come from.
    const origins = is === was ? [] : vacated.filter((other) => other.was === is);
    const origin = origins.length === 1 ? origins[0] : undefined;
    const shade = part.checkered && (x + y) % 2 ? "dark" : "";
    return (
      <Item
        item={cell}
        name={spoken(place, names[cell.seat ?? -1], label, is === EMPTY && t("plain.empty"))}
        changed={is !== was}
        turn={turn}
        look={`plain-cell ${shade} ${sharing.get(cell.click) === 1 ? "own-click" : ""} ${is === EMPTY ? "empty" : ""}`}
        cell={{
          tabIndex: square === tabStop ? 0 : -1,
          onFocusIn: () => setCursor({ x, y }),
          onKeyDown: (event) => walk(event, square),
          ...{ "data-at": `${x} ${y}` },
        }}
      >
        {is !== EMPTY && (
          <svg
            key={is}
            class={origin && "slides"}
            style={origin && { "--from": `${(origin.x - x) * 100}%, ${(origin.y - y) * 100}%` }}
            viewBox={BOX}
            aria-hidden="true"
          >
            {typeof cell.seat === "number" ? (
              <Piece seat={cell.seat} label={label} />
            ) : (
              <Lettering text={label} width={80} />
            )}
          </svg>
        )}
      </Item>
    );
  }

  const look = [
    part.checkered && "checkered",
    width > DENSE && "dense",
    rows.length && "with-rows",
    columns.length && "with-columns",
  ];
  return (
    <div class={["plain-grid", ...look.filter(Boolean)].join(" ")} style={{ "--columns": width, "--rows": height }}>
      {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is how ARIA builds a grid */}
      <table role="grid" aria-label={text(part.label) || t("plain.board")}>
        <tbody>
          {table.map((row, y) => (
            <tr key={y}>
              {rows.length > 0 && <th scope="row">{text(rows[y])}</th>}
              {row.map((square, x) => (
                <td key={x}>{square && draw(square)}</td>
              ))}
            </tr>
          ))}
        </tbody>
        {columns.length > 0 && (
          <tfoot aria-hidden="true">
            <tr>
              {rows.length > 0 && <th />}
              {columns.map((label, x) => (
                <th key={x}>{text(label)}</th>
              ))}
            </tr>
          </tfoot>
        )}
      </table>
    </div>
  );
}
