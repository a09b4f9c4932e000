// What the long tables share: a search, a first hundred rows, and all of them on paper.

import type { ComponentChildren, JSX, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { createStore } from "../store";
import { Button } from "./buttons";
import { ErrorMessage } from "./forms";
import { Loading } from "./PageStatus";

const PAGE = 100;
const FEW = 16;
const printing = createStore(false);
addEventListener("beforeprint", () => printing.set(true));
addEventListener("afterprint", () => printing.set(false));

/** Without case, accents or apostrophes, which each keyboard types in its own way. */
const plain = (text: string) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'‘’ʼ]/gu, "")
    .toLowerCase();

export const usePrinting = (): boolean => printing.use();

/** For a list that the server can cut short. Its `query` asks for the first rows, until the reader needs the rest. */
export function useFirstRows(always: boolean) {
  const [expanded, setExpanded] = useState(false);
  const whole = usePrinting() || expanded || always;
  return { query: whole ? "" : `limit=${PAGE}`, expand: () => setExpanded(true) };
}

/** Rows that are `kept`, such as one's own, are shown however far down they are. `rest` are not fetched yet. */
export function useRows<Row>(
  all: Row[],
  nameOf: (row: Row) => string,
  kept?: (row: Row) => boolean,
  rest = { count: 0, expand() {} },
) {
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(PAGE);
  const words = plain(sought).split(/\s+/);
  const found = sought ? all.filter((row) => words.every((word) => plain(nameOf(row)).includes(word))) : all;
  const rows = usePrinting() ? all : found.filter((row, index) => index < most || kept?.(row));
  const left = found.length - rows.length + rest.count;
  function seek(name: string) {
    setSought(name);
    rest.expand();
  }
  function showMore() {
    setMost(most + 2 * PAGE);
    rest.expand();
  }
  const search = <FindPlayer among={all.length} sought={sought} onChange={seek} />;
  const more =
    left > 0 ? (
      <Button label={t("common.showMore", { count: left })} onClick={showMore} />
    ) : (
      sought !== "" && !found.length && <p class="faint">{t("common.nobodyHasThatName")}</p>
    );
  return { rows, search, more };
}

export function FindPlayer(props: { among: number; sought: string; onChange(name: string): void }) {
  if (props.among <= FEW && !props.sought) return null;
  return (
    <div class="field search unprinted">
      <input
        type="search"
        maxLength={200}
        aria-label={t("common.findPlayer")}
        placeholder={t("common.findPlayer")}
        value={props.sought}
        onInput={(typed) => props.onChange(typed.currentTarget.value)}
      />
    </div>
  );
}

/** A table that is `partial` fetches its other rows when `usePrinting` says so, and the printer waits for them. */
export function PrintButton({ partial = false }: { partial?: boolean }) {
  const [asked, setAsked] = useState(false);
  function print() {
    printing.set(true);
    setAsked(true);
  }
  useEffect(() => {
    if (!asked || partial) return;
    setAsked(false);
    // The rest of the rows are drawn first.
    setTimeout(window.print, 50);
  }, [asked, partial]);
  useEffect(() => {
    if (!partial) return;
    function onKey(key: KeyboardEvent) {
      if (!(key.ctrlKey || key.metaKey) || key.shiftKey || key.code !== "KeyP") return;
      key.preventDefault();
      print();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [partial]);
  useEffect(() => () => printing.set(false), []);
  return <Button label={t("tournament.print")} tone="unprinted" aria-busy={asked} onClick={print} />;
}

/** Whatever is wider than the screen scrolls inside this, by keyboard too. */
export function HorizontalScroll({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrows scroll only what has the focus
    <section class="wide" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function LoadingOrError({ error }: { error: unknown }) {
  return error ? <ErrorMessage error={error} /> : <Loading />;
}

/** A column holds figures, unless it is given as `{ text }`. */
type Column = string | VNode | { text: string } | false;

export function TableHead({ columns }: { columns: Column[] }) {
  const cells = columns
    .filter((column) => column !== false)
    .map((column, index) => {
      const holdsText = typeof column === "object" && "text" in column;
      return (
        <th key={index} scope="col" class={holdsText ? "name" : undefined}>
          {holdsText ? column.text : column}
        </th>
      );
    });
  return (
    <thead>
      <tr>{cells}</tr>
    </thead>
  );
}

/** Its children are the rows. Given a `scrollLabel`, it scrolls sideways where it does not fit. */
export function DataTable(props: { columns: Column[]; scrollLabel?: string } & JSX.IntrinsicElements["table"]) {
  const { columns, scrollLabel, children, ...rest } = props;
  const table = (
    <table class="sheet" {...rest}>
      <TableHead columns={columns} />
      <tbody>{children}</tbody>
    </table>
  );
  return scrollLabel ? <HorizontalScroll label={scrollLabel}>{table}</HorizontalScroll> : table;
}
