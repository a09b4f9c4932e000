import type { StandingsPage, StandingsRow } from "../../../api";

/** The rows of one table on the page: a group's, or the whole field's. */
export interface StandingsTable {
  group?: string;
  /** How many lines of the answer come before its first. */
  above: number;
  size: number;
  rows: StandingsRow[];
}

export function tablesOf(answer: StandingsPage, byGroup: boolean): StandingsTable[] {
  const [rows, groups] = [withOwnRow(answer), answer.groups ?? []];
  if (!byGroup || !groups.length) return [{ above: 0, size: answer.total, rows }];
  let lines = 0;
  const tables = groups.map(({ name, size }) => {
    lines += size;
    return { group: name, above: lines - size, size, rows: rows.filter((row) => row.group === name) };
  });
  return tables.filter((table) => table.rows.length > 0);
}

/** A page's rows, with the reader's own above or below them if it is not among them. */
export function withOwnRow({ rows, own }: StandingsPage): StandingsRow[] {
  if (!own || rows.some((row) => row.number === own.number)) return rows;
  return [...rows, own].sort((one, other) => one.line - other.line);
}
