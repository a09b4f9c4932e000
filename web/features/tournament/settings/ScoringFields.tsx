import { Problem, type Scoring } from "../../../api";
import { Field, type Fields } from "../../../components";
import { t } from "../../../i18n";
import { formatNumber } from "../format";
import { UNPLAYED } from "./settings";

export function ScoringFields({
  scoring,
  typed,
  onType,
}: {
  scoring: Scoring;
  typed: Fields;
  onType(typed: Fields): void;
}) {
  const field = (label: string, name: string, points: number) => (
    <Field
      key={name}
      label={label}
      name={name}
      inputMode="decimal"
      value={typed[name] ?? formatNumber(points)}
      onInput={(input) => onType({ ...typed, [name]: input.currentTarget.value })}
    />
  );
  return (
    <>
      <h3>{t("settings.label.scoring")}</h3>
      {scoring.places.map((row) => (
        <fieldset key={row.length} class="figures">
          <legend class="faint">{t("settings.placesAtTable", { count: row.length })}</legend>
          {row.map((points, place) =>
            field(t("result.place", { place: place + 1 }), `place ${row.length} ${place}`, points),
          )}
        </fieldset>
      ))}
      <div class="figures">{UNPLAYED.map((kind) => field(t(`settings.label.${kind}`), kind, scoring[kind]))}</div>
    </>
  );
}

/** What was typed, where it differs from `before`. */
export function scoringChanges(fields: Fields, before: Scoring): Partial<Scoring> {
  function read(name: string): number {
    const typed = (fields[name] ?? "").trim().replace(",", ".").replace("½", ".5");
    if (!/^(\d+|\d*\.\d\d?)$/.test(typed) || Number(typed) > 100) throw new Problem({ code: "bad_points" });
    return Number(typed);
  }
  const places = before.places.map((row) => row.map((_, place) => read(`place ${row.length} ${place}`)));
  const falls = (row: number[]) =>
    row[0] !== row.at(-1) && row.every((points, place) => points >= (row[place + 1] ?? 0));
  if (!places.every(falls)) throw new Problem({ code: "bad_places" });
  return {
    ...(String(places) !== String(before.places) && { places }),
    ...Object.fromEntries(UNPLAYED.filter((kind) => read(kind) !== before[kind]).map((kind) => [kind, read(kind)])),
  };
}
