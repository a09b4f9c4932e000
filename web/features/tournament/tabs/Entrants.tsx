import { useState } from "preact/hooks";
import type { Entrant } from "../../../api";
import {
  Badge,
  DataTable,
  LinkButton,
  LoadingOrError,
  PrintButton,
  RadioGroup,
  TaggedName,
  useRows,
} from "../../../components";
import { dotted, t } from "../../../i18n";
import { EntrantDialog } from "../director/EntrantDialog";
import { formatWhy } from "../format";
import { directs, isClosed } from "../tournament";
import { type LiveTournament, useEntrants } from "../useTournament";

const STATUSES = ["ready", "entered", "invited", "withdrawn", "disqualified"] as const;

export function Entrants({ tournament }: { tournament: LiveTournament }) {
  const { answer, error } = useEntrants(tournament);
  const all = answer?.entrants ?? [];
  const [wanted, setWanted] = useState("");
  const [opened, setOpened] = useState(0);
  const having = (status: string) => all.filter((entrant) => !status || entrant.status === status);
  const present = STATUSES.filter((status) => status === wanted || having(status).length);
  const own = (entrant: Entrant) => entrant.number === tournament.you?.entrant?.number;
  const { rows, search, more } = useRows(having(wanted), (entrant) => entrant.name, own);
  if (!answer) return <LoadingOrError error={error} />;
  if (!all.length) return <p class="card faint">{t("entrant.noEntrants")}</p>;
  const managed = directs(tournament) && !isClosed(tournament);
  const seeds = new Map(tournament.hand_seeding.map((number, index) => [number, index + 1]));
  const card = all.find((entrant) => entrant.number === opened);
  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{t("common.playerCount", { count: all.length })}</h2>
        {(present.length > 1 || wanted !== "") && (
          <RadioGroup
            label={t("entrant.status")}
            quiet
            options={[
              ["", t("entrant.all")],
              ...present.map((s): [string, string] => [s, `${t(`entrant.status.${s}`)}: ${having(s).length}`]),
            ]}
            value={wanted}
            onChange={setWanted}
          />
        )}
        {search}
        {managed && !tournament.round && all.length > 1 && (
          <LinkButton label={t("seeding.seedByHand")} tone="unprinted" href={`/t/${tournament.id}/seeding`} />
        )}
        <PrintButton />
      </div>
      {managed && <p class="faint unprinted">{t("entrant.manageHint")}</p>}
      <DataTable
        scrollLabel={t("common.playerCount", { count: all.length })}
        columns={[t("common.rowNumber"), { text: t("common.name") }, t("common.rating"), { text: t("entrant.status") }]}
      >
        {rows.map((entrant) => (
          <tr key={entrant.number} class={own(entrant) ? "own" : ""}>
            <td class="faint">{entrant.number}</td>
            <th scope="row" class="name">
              {managed ? (
                <button type="button" class="plain" onClick={() => setOpened(entrant.number)}>
                  <TaggedName id={entrant.player} name={entrant.name} />
                </button>
              ) : (
                <TaggedName id={entrant.player} name={entrant.name} />
              )}
              {(entrant.team || entrant.category) && (
                <bdi class="faint entrant-team">{[entrant.team, entrant.category].filter(Boolean).join(" · ")}</bdi>
              )}
            </th>
            <td>{entrant.rating}</td>
            <td class="name">
              <Badge status={entrant.status} label={t(`entrant.status.${entrant.status}`)} />{" "}
              <bdi class="faint">
                {dotted(
                  formatWhy(entrant.why),
                  entrant.in_person && !tournament.in_person && t("entrant.onRealBoard"),
                  seeds.has(entrant.number) &&
                    t("seeding.seed", { seed: entrant.start_number ?? seeds.get(entrant.number) ?? 0 }),
                  entrant.byes.length > 0 && t("entrant.sitsOutRound", { rounds: entrant.byes.join(", ") }),
                )}
              </bdi>
              {managed && entrant.namesakes.length > 0 && (
                <p class="namesake unprinted">{t("entrant.sameNameAs", { numbers: entrant.namesakes.join(", ") })}</p>
              )}
            </td>
          </tr>
        ))}
      </DataTable>
      {more}
      {card && <EntrantDialog tournament={tournament} entrant={card} all={all} onClose={() => setOpened(0)} />}
    </div>
  );
}
