import { useEffect } from "preact/hooks";
import { type Frame, type Rematch, requestWithRetry, sitDown, type Ticket, useQuery } from "../../api";
import { Button, DownloadLink, ErrorMessage, LinkButton, useAttempt } from "../../components";
import { language, t } from "../../i18n";
import { reasonOf } from "../../i18n/format";
import { navigate } from "../../router";

async function moveTo(match: string): Promise<void> {
  // If the table has closed meanwhile, its own page says so.
  await sitDown(match).catch(() => {});
  navigate(`/m/${match}`);
}

export function MatchResult({ frame, headline }: { frame: Frame; headline: string }) {
  const { attempt, error } = useAttempt();
  const friendly = frame.you !== null && !frame.tournament && !frame.next;
  const offer = useQuery<Rematch>(friendly ? `matches/${frame.id}/rematch` : null, 2000).answer?.id;
  const rematch = async () => {
    const { id } = await requestWithRetry<Rematch>("POST", `matches/${frame.id}/rematch`);
    if (id) moveTo(id);
  };
  return (
    <div class="card stack filled">
      <div>
        <h2>{headline}</h2>
        <p class="faint" role="status">
          {[reasonOf(frame.reason, frame.removal), offer && t("match.rematchOffered")].filter(Boolean).join(". ")}
        </p>
      </div>
      <ErrorMessage error={error} />
      <div class="row">
        {frame.next && (
          <Button
            label={t("match.toNewTable")}
            tone="primary"
            onClick={() => (frame.you === null ? navigate(`/m/${frame.next}`) : moveTo(`${frame.next}`))}
          />
        )}
        {friendly && (
          <Button
            label={t(offer ? "match.acceptRematch" : "match.rematch")}
            tone="primary"
            onClick={() => attempt(rematch)}
          />
        )}
        <LinkButton label={t("match.watchReplay")} href={`/m/${frame.id}/replay`} />
        <DownloadLink
          label="GIF"
          icon="download"
          route={`matches/${frame.id}/replay.gif?lang=${language()}`}
          download={`${frame.id}.gif`}
          aria-label={t("match.downloadGif")}
        />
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
    <div class="card stack filled">
      <h2>{headline}</h2>
      {(frame.next || !frame.tournament) && (
        <LinkButton
          label={t(frame.next ? "match.toNewTable" : "common.toLobby")}
          tone="primary"
          href={frame.next ? `/m/${frame.next}` : "/"}
        />
      )}
    </div>
  );
}
