import { useEffect } from "preact/hooks";
import { requestWithRetry } from "../../api/request";
import { sitDown } from "../../api/seats";
import type { Frame, Ticket } from "../../api/shapes";
import { useQuery } from "../../api/useQuery";
import { ErrorMessage, useAttempt } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { language, phrasebook } from "../../i18n";
import { words as common, reasonOf } from "../../i18n/format";
import { navigate } from "../../router";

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
  navigate(`/m/${match}`);
}

export function MatchResult({ frame, headline }: { frame: Frame; headline: string }) {
  const { attempt, error } = useAttempt();
  const friendly = frame.you !== null && !frame.tournament && !frame.next;
  const offer = useQuery<{ id: string | null }>(friendly ? `matches/${frame.id}/rematch` : null, 2000).answer?.id;
  const rematch = async () =>
    moveTo((await requestWithRetry<{ id: string }>("POST", `matches/${frame.id}/rematch`)).id);
  return (
    <div class="card stack ending">
      <div>
        <h2>{headline}</h2>
        <p class="faint" role="status">
          {[reasonOf(frame.reason), offer && words.offered].filter(Boolean).join(". ")}
        </p>
      </div>
      <ErrorMessage error={error} />
      <div class="row">
        {frame.next && (
          <button
            type="button"
            class="button primary"
            onClick={() => (frame.you === null ? navigate(`/m/${frame.next}`) : moveTo(`${frame.next}`))}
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
export function ClosedTable({ frame, headline, justNow }: { frame: Frame; headline: string; justNow: boolean }) {
  const waited = justNow && frame.you !== null;
  const ticket = useQuery<Ticket>(waited && !frame.next && !frame.tournament ? "queue" : null).answer;
  useEffect(() => {
    if (waited && frame.next) void moveTo(frame.next);
    else if (ticket?.status === "waiting") navigate("/", true);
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
