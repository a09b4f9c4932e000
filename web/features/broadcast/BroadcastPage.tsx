import { useEffect, useState } from "preact/hooks";
import { me, type Tournament, useQuery } from "../../api";
import { Button, Checkbox, PageStatus, ReconnectingBanner, Select, ViewerCount } from "../../components";
import { type Game, gameNamed } from "../../games";
import { t } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { useTitle } from "../../router";
import { roundName } from "../tournament/labels";
import { isLive, traits } from "../tournament/tournament";
import { BroadcastRound } from "./BroadcastRound";
import { OverlayBuilder } from "./OverlayBuilder";
import { type Broadcast, useBroadcast } from "./useBroadcast";

export function BroadcastPage({ id }: { id: string }) {
  const { broadcast, reconnecting, error } = useBroadcast(id);
  const game = broadcast && gameNamed(broadcast.tournament.game);
  return (
    <>
      <ReconnectingBanner shown={Boolean(reconnecting && !error)} />
      {broadcast && game ? <BroadcastView broadcast={broadcast} game={game} /> : <PageStatus error={error} />}
    </>
  );
}

function BroadcastView({ broadcast, game }: { broadcast: Broadcast; game: Game }) {
  const { tournament } = broadcast;
  const asked = new URLSearchParams(location.search);
  const [spoilerFree, setSpoilerFree] = useState((asked.get("spoilers") ?? getPreference("spoilers")) === "no");
  const rounds = traits(tournament).in_rounds ? tournament.round : 0;
  const [round, setRound] = useState(() => {
    const wanted = Math.floor(Number(asked.get("round")));
    // The last round's pairings would tell how the others went.
    const usual = !spoilerFree ? 0 : isLive(tournament) ? rounds : 1;
    return Math.min(rounds, wanted > 0 ? wanted : usual) || null;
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
    if (spoilerFree && !round && rounds) setRound(rounds);
  }, [spoilerFree, rounds]);

  function chooseSpoilers(free: boolean) {
    setPreference("spoilers", free ? "no" : "yes");
    setSpoilerFree(free);
    if (!free && round === rounds) setRound(null);
  }

  const chooseRound = (number: number) => setRound(number === rounds && !spoilerFree ? null : number);
  const nextRound = round !== null && round < rounds && (
    <Button
      label={t("broadcast.nextRound", { round: roundName(tournament, round + 1) })}
      tone="primary"
      onClick={() => chooseRound(round + 1)}
    />
  );
  const options = Array.from({ length: rounds }, (_, at): [number, string] => [at + 1, roundName(tournament, at + 1)]);
  return (
    <div class="stack broadcast">
      <div class="row broadcast-header">
        <h1>
          <a href={`/t/${tournament.id}${spoilerFree ? "/about" : ""}`}>
            <bdi>{tournament.name}</bdi>
          </a>
        </h1>
        <p class="row">
          {tournament.spectator_delay > 0 && (
            <span class="faint">{t("common.spectatorDelay", { seconds: tournament.spectator_delay })}</span>
          )}
          <ViewerCount count={broadcast.viewers.tournament} />
        </p>
        <div class="row">
          {rounds > 0 && (
            <Select label={t("common.round")} quiet options={options} value={round ?? rounds} onChange={chooseRound} />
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
      {building && <OverlayBuilder tournament={tournament.id} onClose={() => setBuilding(false)} />}
    </div>
  );
}
