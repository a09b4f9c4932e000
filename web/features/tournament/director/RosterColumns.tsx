import type { RosterPreview } from "../../../api";
import { Select } from "../../../components";
import { t, tIfKnown } from "../../../i18n";
import type { Choice } from "./rosterChoice";

const SINGLE = ["rating", "team", "category", "email"] as const;
type Use = "name" | (typeof SINGLE)[number] | "unused";
const USES: Use[] = ["unused", "name", ...SINGLE];

/** The file's columns, each with what it is taken for, then its header and its encoding. */
export function RosterColumns(props: { roster: RosterPreview; choice: Choice; onChoose(choice: Choice): void }) {
  const { roster, choice, onChoose } = props;
  const read = { ...roster.choice, ...choice };
  const names = read.name ?? [];
  const takenFor = (column: number): Use =>
    names.includes(column) ? "name" : (SINGLE.find((key) => read[key] === column) ?? "unused");

  function take(column: number, use: Use) {
    const next = { ...choice };
    for (const key of SINGLE) {
      if (key === use) next[key] = column;
      else if (read[key] === column) next[key] = 0;
    }
    if (use === "name") next.name = [...names, column];
    else if (names.includes(column)) next.name = names.filter((other) => other !== column);
    onChoose(next);
  }

  return (
    <div class="stack">
      <div class="roster-columns">
        {roster.file_columns.map(({ number, header, samples }) => (
          <div key={number}>
            <Select
              label={header || t("roster.column", { number })}
              options={USES.map((use): [Use, string] => [use, t(`roster.use.${use}`)])}
              value={takenFor(number)}
              onChange={(use) => take(number, use)}
            />
            <bdi class="faint">{samples.join(" · ")}</bdi>
          </div>
        ))}
      </div>
      <div class="roster-columns">
        <Select
          label={t("roster.header")}
          options={[
            [0, t("roster.noHeader")],
            ...roster.first_lines.map(({ line, text }): [number, string] => [line, `${line}: ${text}`]),
          ]}
          value={read.header ?? 0}
          onChange={(header) => onChoose({ ...choice, header })}
        />
        {roster.encodings.length > 0 && (
          <Select
            label={t("roster.encoding")}
            options={roster.encodings.map((name): [string, string] => [
              name,
              tIfKnown(`roster.encoding.${name.replace("-", "_")}`, {}) ?? name.toUpperCase(),
            ])}
            value={read.encoding ?? ""}
            onChange={(encoding) => onChoose({ ...choice, encoding })}
          />
        )}
      </div>
    </div>
  );
}
