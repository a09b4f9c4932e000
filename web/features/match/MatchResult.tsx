import { useEffect } from "preact/hooks";
import { insist } from "../../api/request";
import { sitDown } from "../../api/seats";
import type { Frame, Ticket } from "../../api/shapes";
import { useAnswer } from "../../api/useQuery";
import { Refusal, useAttempt } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { language, phrasebook } from "../../i18n";
import { words as common, reasonOf } from "../../i18n/format";
import { go } from "../../router";

const words = phrasebook({
  rematch: ["Rematch", "Реванш"],
  accept: ["Accept the rematch", "Принять реванш"],
  offered: ["A rematch is on offer.", "Предложен реванш."],
  replay: ["Replay", "Просмотр"],
  gif: ["Download the game as a GIF", "Скачать партию в виде GIF"],
  next: ["To the new table", "К новому столу"],
});

async function moveTo(match: string): Promise<void> {
  // If the table has closed meanwhile, its own page says so.
  await sitDown(match).catch(() => {});
  go(`/m/${match}`);
}

export function Ending({ frame, headline }: { frame: Frame; headline: string }) {
  const { attempt, error } = useAttempt();
  const friendly = frame.you !== null && !frame.tournament && !frame.next;
  const offer = useAnswer<{ id: string | null }>(friendly ? `matches/${frame.id}/rematch` : null, 2000).answer?.id;
  const rematch = async () => moveTo((await insist<{ id: string }>("POST", `matches/${frame.id}/rematch`)).id);
  return (
    <div class="card stack ending">
      <div>
        <h2>{headline}</h2>
        <p class="faint" role="status">
          {[reasonOf(frame.reason), offer && words.offered].filter(Boolean).join(". ")}
        </p>
      </div>
      <Refusal error={error} />
      <div class="row">
        {frame.next && (
          <button
            type="button"
            class="button primary"
            onClick={() => (frame.you === null ? go(`/m/${frame.next}`) : moveTo(`${frame.next}`))}
          >
            {words.next}
          </button>
        )}
        {friendly && (
          <button type="button" class="button primary" onClick={() => attempt(rematch)}>
            {offer ? words.accept : words.rematch}
          </button>
        )}
        <a class="button" href={`/m/${frame.id}/replay`}>
          {words.replay}
        </a>
        <a
          class="button"
          href={`/api/v1/matches/${frame.id}/replay.gif?lang=${language()}`}
          download={`${frame.id}.gif`}
          aria-label={words.gif}
        >
          <Icon name="download" />
          GIF
        </a>
      </div>
    </div>
  );
}

/** A table that closed before it filled. Those who were waiting at it are taken on to what comes next. */
export function Closed({ frame, headline, justNow }: { frame: Frame; headline: string; justNow: boolean }) {
  const waited = justNow && frame.you !== null;
  const ticket = useAnswer<Ticket>(waited && !frame.next && !frame.tournament ? "queue" : null).answer;
  useEffect(() => {
    if (waited && frame.next) void moveTo(frame.next);
    else if (ticket?.status === "waiting") go("/", true);
    else if (ticket?.match) void moveTo(ticket.match);
  }, [ticket]);
  return (
    <div class="card stack ending">
      <h2>{headline}</h2>
      {(frame.next || !frame.tournament) && (
        <a class="button primary" href={frame.next ? `/m/${frame.next}` : "/"}>
          {frame.next ? words.next : common.lobby}
        </a>
      )}
    </div>
  );
}
