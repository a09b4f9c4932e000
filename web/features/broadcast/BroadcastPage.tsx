import { useEffect, useState } from "preact/hooks";
import { me, type Tournament, useQuery } from "../../api";
import { Button, Checkbox, PageStatus, ReconnectingBanner, Select, ViewerCount } from "../../components";
import { type Game, useGame } from "../../games";
import { t } from "../../i18n";
import { formatDuration } from "../../i18n/durations";
import { getPreference, setPreference } from "../../preferences";
import { useTitle } from "../../router";
import { roundName } from "../tournament/labels";
import { isRound, placeOfRound, roundsOf } from "../tournament/stages/progress";
import { stageName } from "../tournament/stages/words";
import { isLive } from "../tournament/tournament";
import { BroadcastRound } from "./BroadcastRound";
import { OverlayBuilder } from "./OverlayBuilder";
import { type Broadcast, useBroadcast } from "./useBroadcast";

export function BroadcastPage({ id }: { id: string }) {
  const { broadcast, reconnecting, error } = useBroadcast(id);
  const { game, error: noGame } = useGame(broadcast?.tournament.game);
  return (
    <>
      <ReconnectingBanner shown={Boolean(reconnecting && !error)} />
      {broadcast && game ? (
        <BroadcastView broadcast={broadcast} game={game} />
      ) : (
        <PageStatus error={error ?? noGame}>
          {noGame && <a href={`/t/${id}`}>{t("disputes.toTournament")}</a>}
        </PageStatus>
      )}
    </>
  );
}

function BroadcastView({ broadcast, game }: { broadcast: Broadcast; game: Game }) {
  const { tournament } = broadcast;
  const asked = new URLSearchParams(location.search);
  const [spoilerFree, setSpoilerFree] = useState((asked.get("spoilers") ?? getPreference("spoilers")) === "no");
  const rounds = roundsOf(tournament);
  // 0 while an arena is on.
  const latest = isRound(tournament) ? tournament.round : 0;
  const [round, setRound] = useState(() => {
    const wanted = Math.floor(Number(asked.get("round")));
    // The last round's pairings would tell how the others went.
    const usual = !spoilerFree ? 0 : isLive(tournament) ? latest : (rounds[0] ?? 0);
    return rounds.findLast((number) => number <= (wanted > 0 ? wanted : usual)) ?? null;
  });
  const [board, setBoard] = useState(asked.get("board"));
  const [building, setBuilding] = useState(false);
  const summary = useQuery<Tournament>(me.use()?.username ? `tournaments/${tournament.id}` : null).answer;
  useTitle(t("tournament.broadcast"), tournament.name);

  useEffect(() => {
    const view = {
      ...(spoilerFree && { spoilers: "no" }),
      ...(round && { round: `${round}` }),
      ...(board && { board }),
    };
    const query = `${new URLSearchParams(view)}`;
    history.replaceState(null, "", `/t/${tournament.id}/watch${query && "?"}${query}`);
  }, [spoilerFree, round, board]);
  // The next round must not cut in on someone who is behind.
  useEffect(() => {
    if (spoilerFree && !round && latest) setRound(latest);
  }, [spoilerFree, latest]);

  function chooseSpoilers(free: boolean) {
    setPreference("spoilers", free ? "no" : "yes");
    setSpoilerFree(free);
    if (!free && round === latest) setRound(null);
  }

  const chooseRound = (number: number) => setRound((number === latest && !spoilerFree ? null : number) || null);
  const options = rounds.map((number): [number, string] => [number, roundName(tournament, number)]);
  if (rounds.length > 0 && !latest) options.push([0, stageName(tournament)]);
  const next = round !== null && options[rounds.indexOf(round) + 1];
  const stage = stageName(tournament, placeOfRound(tournament, round ?? tournament.round).stage);
  const nextRound = next && (
    <Button label={t("broadcast.nextRound", { round: next[1] })} tone="primary" onClick={() => chooseRound(next[0])} />
  );
  return (
    <div class="stack broadcast">
      <div class="row broadcast-header">
        <h1>
          <a href={`/t/${tournament.id}${spoilerFree ? "/about" : ""}`}>
            <bdi>{tournament.name}</bdi>
          </a>
        </h1>
        <p class="row">
          {stage && <span class="badge">{stage}</span>}
          {tournament.spectator_delay > 0 && (
            <span class="faint">
              {t("common.spectatorDelay", { time: formatDuration(tournament.spectator_delay) })}
            </span>
          )}
          <ViewerCount count={broadcast.viewers.tournament} />
        </p>
        <div class="row">
          {options.length > 0 && (
            <Select label={t("common.round")} quiet options={options} value={round ?? latest} onChange={chooseRound} />
          )}
          <Checkbox label={t("broadcast.noSpoilers")} checked={spoilerFree} onChange={chooseSpoilers} />
          <Button label={t("broadcast.overlay")} onClick={() => setBuilding(true)} />
        </div>
      </div>
      <BroadcastRound
        key={`${round} ${spoilerFree}`}
        game={game}
        broadcast={broadcast}
        round={round}
        chosen={board}
        spoilerFree={spoilerFree}
        commentator={tournament.commentary && summary?.you?.role === "commentator"}
        nextRound={nextRound}
        onChoose={setBoard}
      />
      {building && <OverlayBuilder tournament={tournament} onClose={() => setBuilding(false)} />}
    </div>
  );
}
