import { useState } from "preact/hooks";
import type { Entrants as Answer, Entrant } from "../../../api";
import {
  Badge,
  DataTable,
  LinkButton,
  LoadingOrError,
  PrintButton,
  RadioGroup,
  TaggedName,
  useFirstRows,
  useRows,
} from "../../../components";
import { dotted, t } from "../../../i18n";
import { EntrantDialog } from "../director/EntrantDialog";
import { formatWhy } from "../format";
import { shownRound } from "../stages/progress";
import { RenameButtons } from "../teams/editing";
import { TeamAndCategory } from "../teams/names";
import { directs, isClosed } from "../tournament";
import { type LiveTournament, useTournamentQuery } from "../useTournament";

const STATUSES = [
  "ready",
  "entered",
  "invited",
  "waiting",
  "pending",
  "withdrawn",
  "disqualified",
  "declined",
] as const;

export function Entrants({ tournament }: { tournament: LiveTournament }) {
  const { query, expand } = useFirstRows(directs(tournament));
  const { answer, error } = useTournamentQuery<Answer>(tournament, "entrants", query);
  const all = answer?.entrants ?? [];
  const counts = answer?.counts ?? {};
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const [wanted, setWanted] = useState("");
  const [opened, setOpened] = useState(0);
  const having = (status: string) => all.filter((entrant) => !status || entrant.status === status);
  const present = STATUSES.filter((status) => status === wanted || counts[status]);
  const own = (entrant: Entrant) => entrant.number === tournament.you?.entrant?.number;
  const { rows, search, more } = useRows(
    having(wanted),
    (entrant) => dotted(entrant.name, entrant.team, entrant.category),
    own,
    {
      count: total - all.length,
      expand,
    },
  );
  if (!answer) return <LoadingOrError error={error} />;
  if (!all.length) return <p class="card faint">{t("entrant.noEntrants")}</p>;
  const managed = directs(tournament) && !isClosed(tournament);
  const seeds = new Map(tournament.hand_seeding.map((number, index) => [number, index + 1]));
  const card = all.find((entrant) => entrant.number === opened);
  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{t("common.playerCount", { count: tournament.entrants })}</h2>
        {(present.length > 1 || wanted !== "") && (
          <RadioGroup
            label={t("entrant.status")}
            quiet
            options={[
              ["", t("entrant.all")],
              ...present.map((s): [string, string] => [s, `${t(`entrant.status.${s}`)}: ${counts[s] ?? 0}`]),
            ]}
            value={wanted}
            onChange={(status) => {
              setWanted(status);
              expand();
            }}
          />
        )}
        {search}
        {managed && !tournament.round && all.length > 1 && (
          <LinkButton label={t("seeding.seedByHand")} tone="unprinted" href={`/t/${tournament.id}/seeding`} />
        )}
        {managed && <RenameButtons tournament={tournament} all={all} />}
        <PrintButton partial={all.length < total} />
      </div>
      {managed && <p class="faint unprinted">{t("entrant.manageHint")}</p>}
      <DataTable
        scrollLabel={t("common.playerCount", { count: total })}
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
              <TeamAndCategory of={entrant} />
            </th>
            <td>{entrant.rating}</td>
            <td class="name">
              <Badge status={entrant.status} label={t(`entrant.status.${entrant.status}`)} />{" "}
              <bdi class="faint">
                {dotted(
                  entrant.position && t("registration.numberInLine", { position: entrant.position }),
                  formatWhy(entrant.why),
                  entrant.in_person && !tournament.in_person && t("entrant.onRealBoard"),
                  seeds.has(entrant.number) &&
                    t("seeding.seed", { seed: entrant.start_number ?? seeds.get(entrant.number) ?? 0 }),
                  entrant.byes.length > 0 &&
                    t("entrant.sitsOutRound", {
                      rounds: entrant.byes.map((round) => shownRound(tournament, round)).join(", "),
                    }),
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
