import { useState } from "preact/hooks";
import { RadioGroup } from "../../../components/forms";
import { HorizontalScroll, LoadingOrError, PrintButton, useRows } from "../../../components/longTables";
import { BotTag } from "../../../components/PlayerName";
import { phrasebook } from "../../../i18n";
import { words as common } from "../../../i18n/format";
import { EntrantDialog } from "../director/EntrantDialog";
import { names } from "../format";
import { directs, type Entrant } from "../shapes";
import { type LiveTournament, useEntrants } from "../useTournament";

const words = phrasebook({
  none: ["Nobody has entered yet.", "Участников пока нет."],
  status: ["Status", "Статус"],
  all: ["All", "Все"],
  number: ["No.", "№"],
  noShow: ["did not come", "неявка"],
  byes: [(rounds: string) => `sits out round ${rounds}`, (rounds: string) => `пропускает тур ${rounds}`],
  manage: [
    "Choose a name for their link, check-in, byes or withdrawal.",
    "Нажмите на имя: там ссылка, отметка, пропуск тура и снятие с турнира.",
  ],
});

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
  if (!all.length) return <p class="card faint">{words.none}</p>;
  const managed = directs(tournament) && tournament.status !== "final" && tournament.status !== "cancelled";
  const card = all.find((entrant) => entrant.number === opened);
  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{common.players(all.length)}</h2>
        {(present.length > 1 || wanted !== "") && (
          <RadioGroup
            legend={words.status}
            quiet
            options={[
              ["", words.all],
              ...present.map((s): [string, string] => [s, `${names[s]}: ${having(s).length}`]),
            ]}
            value={wanted}
            onChange={setWanted}
          />
        )}
        {search}
        <PrintButton />
      </div>
      {managed && <p class="faint unprinted">{words.manage}</p>}
      <HorizontalScroll label={common.players(all.length)}>
        <table class="sheet">
          <thead>
            <tr>
              <th>{words.number}</th>
              <th class="name">{names.name}</th>
              <th>{names.rating}</th>
              <th class="name">{words.status}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((entrant) => (
              <tr key={entrant.number} class={own(entrant) ? "own" : ""}>
                <td class="faint">{entrant.number}</td>
                <th scope="row" class="name">
                  {managed ? (
                    <button type="button" class="plain" onClick={() => setOpened(entrant.number)}>
                      <BotTag id={entrant.player} />
                      <bdi>{entrant.name}</bdi>
                    </button>
                  ) : (
                    <>
                      <BotTag id={entrant.player} />
                      <bdi>{entrant.name}</bdi>
                    </>
                  )}
                </th>
                <td>{entrant.rating}</td>
                <td class="name">
                  <span class="badge" data-status={entrant.status}>
                    {names[entrant.status]}
                  </span>{" "}
                  <bdi class="faint">
                    {entrant.why === "no_show" ? words.noShow : entrant.why}{" "}
                    {entrant.byes.length > 0 && words.byes(entrant.byes.join(", "))}
                  </bdi>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </HorizontalScroll>
      {more}
      {card && <EntrantDialog tournament={tournament} entrant={card} onClose={() => setOpened(0)} />}
    </div>
  );
}
