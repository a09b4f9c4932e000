import { useState } from "preact/hooks";
import { type Arrangement, type Arrangements, Problem, type Round } from "../../../api";
import { Button, Card, ErrorMessage, Field, type Fields, FormDialog, useRows } from "../../../components";
import { dotted, t } from "../../../i18n";
import { ResultDialog } from "../results/ResultDialog";
import { shownRound } from "../stages/progress";
import { type LiveTournament, useTournamentQuery } from "../useTournament";
import { History } from "./History";
import { daysLater, fromField, ownZone, timeName, toField } from "./times";
import { pendingDefault } from "./words";

const ORDER = ["overdue", "open", "agreed"];
const namesAt = ({ seats }: Arrangement) => seats.map((seat) => seat.name).join(" – ");

interface Props {
  tournament: LiveTournament;
  game: Arrangement;
  onClose(): void;
}

/** For directors and arbiters: who proposed and who came at each board that waits, and what can be done about it. */
export function UnplayedGames({ tournament }: { tournament: LiveTournament }) {
  const { answer, error } = useTournamentQuery<Arrangements>(tournament, "arrangements");
  const games = [...(answer?.arrangements ?? [])].sort(
    (one, other) => ORDER.indexOf(one.status) - ORDER.indexOf(other.status) || one.board - other.board,
  );
  const { rows, search, more } = useRows(games, namesAt);
  const [asking, ask] = useState<{ Dialog: typeof Decision; game: Arrangement }>();
  if (!games.length && !asking) return <ErrorMessage error={error} />;
  return (
    <Card title={t("dates.unplayed")}>
      {search}
      <ul class="unplayed">
        {rows.map((game) => (
          <li key={`${game.round} ${game.board}`} class="stack" aria-label={namesAt(game)}>
            <h3>
              <bdi>{namesAt(game)}</bdi>
            </h3>
            <p class="faint">
              {dotted(
                t("tournament.roundNumber", { number: shownRound(tournament, game.round) }),
                t("log.board", { number: game.board }),
                game.agreed && t("dates.agreed", { time: timeName(game.agreed.time) }),
                game.deadline && t("dates.until", { time: timeName(game.deadline) }),
              )}
            </p>
            <dl class="facts">
              {game.seats.map(({ number, name, offered, came, missed }) => (
                <div key={number}>
                  <dt>
                    <bdi>{name}</bdi>
                  </dt>
                  <dd>
                    {dotted(
                      t("dates.offered", { count: offered }),
                      came && t("dates.came", { count: came }),
                      missed && t("dates.missed", { count: missed }),
                    )}
                  </dd>
                </div>
              ))}
            </dl>
            {game.status === "overdue" && <p class="hint">{`${t("dates.deadlinePassed")} ${pendingDefault(game)}`}</p>}
            <History arrangement={game} />
            <div class="row unprinted">
              <Button
                label={t("dates.decide")}
                tone={game.status === "overdue" ? "primary" : ""}
                onClick={() => ask({ Dialog: Decision, game })}
              />
              <Button label={t("dates.moreTime")} onClick={() => ask({ Dialog: MoreTime, game })} />
            </div>
          </li>
        ))}
      </ul>
      {more}
      {asking && <asking.Dialog tournament={tournament} game={asking.game} onClose={() => ask(undefined)} />}
    </Card>
  );
}

function Decision({ tournament, game, onClose }: Props) {
  const { answer, error } = useTournamentQuery<Round>(tournament, `rounds/${game.round}`);
  const board = answer?.boards[game.board - 1];
  if (!board) return <ErrorMessage error={error} />;
  const proposed = game.status === "overdue" ? game.seats.map((seat) => seat.default_place) : undefined;
  return <ResultDialog tournament={tournament} board={board} proposed={proposed} onClose={onClose} />;
}

function MoreTime({ tournament, game, onClose }: Props) {
  async function extend(typed: Fields) {
    const [deadline, why] = [fromField(typed.deadline), typed.why?.trim() || null];
    if (!deadline) throw new Problem({ code: "no_time" });
    await tournament.send(`rounds/${game.round}/boards/${game.board}/deadline`, { deadline, why }, "PUT");
    onClose();
  }
  const [suggested] = useState(() => toField(daysLater(Math.max(game.deadline ?? 0, tournament.now), 3)));
  return (
    <FormDialog title={namesAt(game)} submit={t("dates.moreTime")} onSubmit={extend} onClose={onClose}>
      <Field
        label={t("dates.newDeadline", { zone: ownZone() })}
        note={t("dates.nextRoundWaits")}
        name="deadline"
        type="datetime-local"
        defaultValue={suggested}
      />
      <Field label={t("common.publicReason")} name="why" maxLength={1000} />
    </FormDialog>
  );
}
