import { useState } from "preact/hooks";
import { type Entrant, Problem } from "../../../api";
import { type Fields, Form, ReasonField, requiredReason, Select } from "../../../components";
import { dotted, t } from "../../../i18n";
import type { LiveTournament } from "../useTournament";

export function MergeEntries(props: {
  tournament: LiveTournament;
  entrant: Entrant;
  all: Entrant[];
  onMerged(): void;
}) {
  const { tournament, entrant } = props;
  // Two entries that have both been paired cannot become one.
  const others = props.all.filter((other) => other.number !== entrant.number && (entrant.removable || other.removable));
  const namesake = others.find((other) => entrant.namesakes.includes(other.number));
  const [duplicate, setDuplicate] = useState(namesake?.number ?? 0);
  if (!others.length) return null;
  const labelOf = (other: Entrant) =>
    dotted(`${other.number}. ${other.name}`, other.rating, t(`entrant.status.${other.status}`));
  async function merge(fields: Fields) {
    if (!duplicate) throw new Problem({ code: "no_duplicate" });
    await tournament.send(`entrants/${entrant.number}/merge`, { duplicate, why: requiredReason(fields) });
    props.onMerged();
  }
  return (
    <details open={Boolean(namesake)}>
      <summary>{t("director.mergeDuplicate")}</summary>
      <Form submit={t("director.merge")} onSubmit={merge}>
        <Select
          label={t("director.otherEntry")}
          options={[[0, "—"], ...others.map((other): [number, string] => [other.number, labelOf(other)])]}
          value={duplicate}
          onChange={setDuplicate}
        />
        <p class="faint">{t("director.mergeNote")}</p>
        <ReasonField />
      </Form>
    </details>
  );
}
