import { useEffect, useState } from "preact/hooks";
import { insist } from "../../api/request";
import { Awaited } from "../../components/longTables";
import { gameNamed } from "../../games";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { Stage } from "../match/MatchLayout";
import { useReel } from "../match/usePlayback";
import { type Send, Steps } from "./CaseHistory";
import { Findings } from "./EvidenceSummary";
import { namesOf } from "./format";
import { RulingForm } from "./RulingForm";
import { Viewpoint } from "./SeatSwitch";
import type { Case, Evidence } from "./shapes";
import { Timeline } from "./Timeline";

const words = phrasebook({
  here: ["This is the disputed moment", "Это спорный момент"],
  back: ["To the disputed moment", "К спорному моменту"],
});

/** The arbiter's side of a case. Only the public's view is ever fetched unasked. */
export function Hearing({ heard, send }: { heard: Case; send: Send }) {
  const [{ evidence, error }, setGot] = useState<{ evidence?: Evidence; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    insist<Evidence>("POST", `cases/${heard.id}/evidence`, {}).then(
      (evidence) => wanted && setGot({ evidence }),
      (error) => wanted && setGot((old) => ({ ...old, error })),
    );
    return () => {
      wanted = false;
    };
  }, [heard.steps.length, heard.match_status]);
  const [game, newest] = [gameNamed(heard.game), evidence?.frames.at(-1)];
  return (
    <>
      <blockquote dir="auto">
        {heard.steps.findLast(({ type }) => type === "raised" || type === "appealed")?.text}
      </blockquote>
      {evidence && game ? <Exhibits heard={heard} game={game} open={evidence} /> : <Awaited error={error} />}
      <div class="columns">
        <Steps heard={heard} send={send} />
        {heard.may_rule && newest && <RulingForm key={heard.status} heard={heard} frame={newest} send={send} />}
      </div>
    </>
  );
}

function Exhibits({ heard, game, open }: { heard: Case; game: Game; open: Evidence }) {
  const [seen, setSeen] = useState<Evidence | null>(null);
  const { frames } = seen ?? open;
  const reel = useReel(game, frames, heard.seq);
  const there = reel.seq === reel.stops.find((stop) => stop >= heard.seq);
  const notice = (
    <>
      <Viewpoint heard={heard} seat={seen?.seat ?? null} onSee={setSeen} />
      <button type="button" class="button turn" aria-disabled={there} onClick={() => reel.goToSeq(heard.seq)}>
        {there ? words.here : words.back}
      </button>
    </>
  );
  return (
    <>
      <Stage game={game} frames={frames} reel={reel} linked notice={notice} viewer={seen?.seat}>
        {null}
      </Stage>
      <div class="exhibits">
        <Timeline game={game} evidence={open} names={namesOf(heard)} disputed={heard.seq} reel={reel} />
        <Findings evidence={open} names={namesOf(heard)} />
      </div>
    </>
  );
}
