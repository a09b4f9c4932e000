import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { ask } from "../../api/request";
import { type Frame, Problem, type Replay } from "../../api/shapes";
import { useAnswer } from "../../api/useQuery";
import { CopyLink } from "../../components/CopyLink";
import { FileButton, Refusal, useAttempt } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { Notice } from "../../components/PageStatus";
import { gameNamed } from "../../games";
import { Advice, advisedBoop } from "../../games/boop/analysis/AdviceBoard";
import { ExploreLink } from "../../games/boop/analysis/AnalysisLink";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { reasonOf, verdict } from "../../i18n/format";
import { useTitle } from "../../router";
import { ReviewCard, remarkAt } from "../analysis/ReviewCard";
import type { Review } from "../analysis/shapes";
import { DownloadReceipts } from "../verification/DownloadReceipts";
import { type Source, useExamination } from "../verification/useVerification";
import { Findings, faultIn } from "../verification/VerificationReport";
import { namesIn, Stage } from "./MatchLayout";
import { useReel } from "./usePlayback";

const words = phrasebook({
  replay: ["Replay", "Просмотр партии"],
  open: ["Open a record", "Открыть запись партии"],
  about: [
    "A record is the .jsonl file that you can download after any game. This server checks it and shows it move by move. It keeps no copy.",
    "Запись — это файл .jsonl, который можно скачать после любой партии. Сервер проверит её и покажет ход за ходом. Копия не сохраняется.",
  ],
  choose: ["Choose a record file, up to 2 MB", "Выбрать файл записи, до 2 МБ"],
  another: ["Open another record", "Открыть другую запись"],
  download: ["Download the record", "Скачать запись"],
  link: ["Link to this move", "Ссылка на этот ход"],
  sound: ["The server has checked this record.", "Сервер проверил эту запись."],
  unsound: [
    (seq: number) => `This record fails its check at line ${seq}. It is shown up to there.`,
    (seq: number) => `Запись не проходит проверку в строке ${seq}. Она показана до этого места.`,
  ],
});

const LARGEST = 2 * 1024 * 1024;

export function MatchReplay({ id }: { id: string }) {
  const { answer, error } = useAnswer<Replay>(`matches/${id}/replay`);
  if (!answer) return <Notice error={error} />;
  return (
    <Shown replay={answer} source={id} home={`/m/${id}/replay`}>
      <a class="button" href={`/api/v1/matches/${id}/record`} download>
        <Icon name="download" />
        {words.download}
      </a>
    </Shown>
  );
}

export function FileReplay() {
  const [shown, setShown] = useState<{ replay: Replay; source: File }>();
  const { attempt, error } = useAttempt();
  useTitle(words.open);
  async function open(file: File) {
    if (file.size > LARGEST) throw new Problem({ code: "too_large" });
    const opened = await ask<Replay>("POST", "replays", file);
    if (!opened.frames.length) throw new Problem({ code: "bad_record" });
    setShown({ replay: opened, source: file });
  }
  return shown ? (
    <Shown {...shown}>
      <button type="button" class="button" onClick={() => setShown(undefined)}>
        {words.another}
      </button>
    </Shown>
  ) : (
    <div class="card stack narrow">
      <h1>{words.open}</h1>
      <p>{words.about}</p>
      <FileButton label={words.choose} onChoose={(file) => attempt(() => open(file))} />
      <Refusal error={error} />
    </div>
  );
}

interface ShownProps {
  replay: Replay;
  source: Source;
  /** The replay's own address, if it is of a match on this server. */
  home?: string;
  children: ComponentChildren;
}

function Shown(props: ShownProps) {
  const [failed] = useErrorBoundary();
  const last = props.replay.frames.at(-1);
  const game = last && gameNamed(last.game);
  if (!last || !game || failed) return <Notice error={new Problem({ code: "bad_record" })} />;
  return <Reviewed {...props} game={game} last={last} />;
}

function Reviewed({ replay, source, home, game, last, children }: ShownProps & { game: Game; last: Frame }) {
  const reel = useReel(game, replay.frames, Number(location.hash.slice(1)) || 1);
  const { examination, again } = useExamination(source, replay);
  const review = useAnswer<Review>(home && reel.stops.length > 1 ? `matches/${last.id}/analysis` : null);
  const ownFault = typeof examination === "string" ? undefined : examination.fault;
  useTitle(words.replay, game.title());

  useEffect(() => {
    const follow = () => reel.goToSeq(Number(location.hash.slice(1)) || 1);
    // Safari allows few changes of address in a row, so wait until the scrubbing stops.
    const timer = home ? setTimeout(() => history.replaceState(null, "", `${home}#${reel.seq}`), 200) : undefined;
    addEventListener("hashchange", follow);
    return () => {
      clearTimeout(timer);
      removeEventListener("hashchange", follow);
    };
  }, [reel.seq]);

  const isBoop = game.id === advisedBoop.id;
  const notice = replay.fault ? (
    <p class="refusal" role="alert">
      <Icon name="cross" /> {words.unsound(replay.fault.seq)} <span lang="en">({replay.fault.why})</span>
    </p>
  ) : ownFault ? (
    <p class="refusal" role="alert">
      <Icon name="cross" /> {faultIn(ownFault)}
    </p>
  ) : (
    <p class="turn">{[verdict(last.places, namesIn(last), null), reasonOf(last.reason)].filter(Boolean).join(" · ")}</p>
  );
  return (
    <Advice.Provider value={remarkAt(reel, review.answer)}>
      <Stage
        game={isBoop ? advisedBoop : game}
        frames={replay.frames}
        reel={reel}
        linked={home !== undefined}
        notice={notice}
      >
        {home && reel.stops.length > 1 && (
          <ReviewCard
            review={review}
            frames={replay.frames}
            reel={reel}
            game={game}
            names={namesIn(last)}
            looks={last.looks}
          />
        )}
        {isBoop && <ExploreLink frames={replay.frames.slice(0, reel.seq)} />}
        {home && <CopyLink label={words.link} to={`${home}#${reel.seq}`} />}
        {children}
        <DownloadReceipts match={last.id} />
        <Findings examination={examination} again={again} />
        {replay.sound && !ownFault && (
          <p class="faint">
            <Icon name="tick" /> {words.sound}
          </p>
        )}
      </Stage>
    </Advice.Provider>
  );
}
