import type { Entrant } from "../../../api";
import { dotted, t } from "../../../i18n";

export type Kind = "team" | "category";

/** Under a player's name, if they have either. */
export function TeamAndCategory({ of }: { of: { team?: string | null; category?: string | null } }) {
  return of.team || of.category ? <bdi class="faint entrant-team">{dotted(of.team, of.category)}</bdi> : null;
}

/** The server joins a player's categories in this one way, and spells each name alike for all. */
export function namesInUse(entrants: Entrant[], kind: Kind): string[] {
  const own = ({ team, category }: Entrant) => (kind === "team" ? team : category?.split(", ")) ?? [];
  return [...new Set(entrants.flatMap(own))].sort((one, other) => one.localeCompare(other));
}

/** Pairs of names that differ only by accents, punctuation or one letter left out of a word, and so may be one. */
function lookalikes(names: string[]): [string, string][] {
  const plain = (name: string) =>
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f.'’-]/g, "");
  const byPlain = new Map(names.map((name) => [plain(name), name]));
  return names.flatMap((name) => {
    const text = plain(name);
    // A letter of a short word, or a digit, is how "Club B", "Rooks II" and "U12" differ from their neighbours.
    const shortened = [...text.matchAll(/\p{L}{5,}/gu)].flatMap(({ 0: word, index }) =>
      Array.from(word, (_, at) => text.slice(0, index + at) + text.slice(index + at + 1)),
    );
    const other = [text, ...shortened].map((each) => byPlain.get(each)).find((found) => found && found !== name);
    return other ? [[name, other]] : [];
  });
}

/** A warning for a director, if a team or a category seems to be spelt in two ways. */
export function spellingWarning(entrants: Entrant[]): string | false {
  const [pair] = [...lookalikes(namesInUse(entrants, "team")), ...lookalikes(namesInUse(entrants, "category"))];
  return pair ? t("teams.lookalikes", { one: pair[0], other: pair[1] }) : false;
}
