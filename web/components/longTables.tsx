// What the long tables share: a search, a first hundred rows, and all of them on paper.

import type { ComponentChildren, JSX, VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { createStore } from "../store";
import { Button } from "./buttons";
import { ErrorMessage } from "./forms";

const PAGE = 100;
const FEW = 16;
const printing = createStore(false);
addEventListener("beforeprint", () => printing.set(true));
addEventListener("afterprint", () => printing.set(false));

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Rows that are `kept`, such as one's own, are shown however far down they are. */
export function useRows<Row>(all: Row[], nameOf: (row: Row) => string, kept?: (row: Row) => boolean) {
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(PAGE);
  const found = sought ? all.filter((row) => plain(nameOf(row)).includes(plain(sought))) : all;
  const rows = printing.use() ? all : found.filter((row, index) => index < most || kept?.(row));
  const search = (all.length > FEW || sought !== "") && (
    <div class="field search unprinted">
      <input
        type="search"
        aria-label={t("common.findPlayer")}
        placeholder={t("common.findPlayer")}
        value={sought}
        onInput={(typed) => setSought(typed.currentTarget.value)}
      />
    </div>
  );
  const more =
    rows.length < found.length ? (
      <Button
        label={t("common.showMore", { count: found.length - rows.length })}
        tone="unprinted"
        onClick={() => setMost(most + 2 * PAGE)}
      />
    ) : (
      sought !== "" && !found.length && <p class="faint">{t("common.nobodyHasThatName")}</p>
    );
  return { rows, search, more };
}

export function PrintButton() {
  function print() {
    printing.set(true);
    // The rest of the rows are drawn first.
    setTimeout(window.print, 50);
  }
  return <Button label={t("tournament.print")} tone="unprinted" onClick={print} />;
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
  return error ? <ErrorMessage error={error} /> : <p class="loading faint">{t("common.loading")}</p>;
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
