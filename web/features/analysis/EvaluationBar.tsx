import { useEffect, useRef, useState } from "preact/hooks";
import { type Evaluation, type Frame, me, Problem, request } from "../../api";
import { type Game, gameNamed, useGame } from "../../games";
import { Chances } from "./Chances";

const BETWEEN_ASKS = 1000;
const AFTER_FAILURE = 5000;

/** For spectators. A player of the match sees nothing, and their page asks for nothing. */
export function EvaluationBar({ frame }: { frame: Frame }) {
  const [viewer, { game }] = [me.use(), useGame(frame.game)];
  const playing = frame.you !== null || frame.players.some((player) => player && player.id === viewer?.id);
  if (!game || !gameNamed(frame.game)?.info.evaluation) return null;
  if (playing || frame.status === "seating" || frame.status === "abandoned") return null;
  return <LiveChances key={frame.id} frame={frame} game={game} />;
}

function LiveChances({ frame, game }: { frame: Frame; game: Game }) {
  const over = frame.status === "over";
  const estimate = useEstimate(frame.id, over ? null : frame.seq);
  const names = frame.players.map((player) => player?.name ?? "");
  return <Chances game={game} names={names} looks={frame.looks} chances={over ? settled(frame.places) : estimate} />;
}

const settled = (places: number[] | null) =>
  places?.map((place) => (place === 1 ? 1 / places.filter((other) => other === 1).length : 0));

/** One question at a time, always about the newest `seq`. The last answer stands until the next. */
function useEstimate(match: string, seq: number | null): number[] | null {
  const [known, setKnown] = useState<Evaluation>();
  const [resting, setResting] = useState(false);
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    if (seq === null || resting || known?.seq === seq) return;
    const rest = (ms: number) => {
      timer.current = setTimeout(() => setResting(false), ms);
    };
    setResting(true);
    if (document.hidden) return rest(BETWEEN_ASKS);
    request<Evaluation>("GET", `matches/${match}/evaluation?seq=${seq}`).then(
      ({ chances }) => {
        setKnown({ seq, chances });
        rest(BETWEEN_ASKS);
      },
      (error) => {
        const final = error instanceof Problem && ["forbidden", "not_found"].includes(error.code);
        setKnown(final ? { seq, chances: null } : undefined);
        rest(AFTER_FAILURE);
      },
    );
  }, [seq, resting]);
  return known?.chances ?? null;
}
