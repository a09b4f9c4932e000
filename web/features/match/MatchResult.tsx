import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Frame, onOurClock, sitDown, type Ticket, useQuery } from "../../api";
import { Button, DownloadLink, LinkButton } from "../../components";
import { language, t, tIfKnown } from "../../i18n";
import { reasonOf } from "../../i18n/format";
import { navigate } from "../../router";
import { steadyNow } from "../../steadyClock";
import { returnToQueue } from "../lobby/leaveQueue";
import { FinalPlaces } from "./FinalPlaces";
import { RematchOffer } from "./RematchOffer";
import { hasGivenUp } from "./Seating";

const JUST_NOW = 10_000;

export async function moveTo(match: string): Promise<void> {
  // If the table has closed meanwhile, its own page says so.
  await sitDown(match).catch(() => {});
  navigate(`/m/${match}`);
}

export function MatchResult(props: { frame: Frame; headline: string; keptOut: boolean; children: ComponentChildren }) {
  const { frame, headline, keptOut } = props;
  const card = useRef<HTMLDivElement>(null);
  // On a phone the player may be far down the page, where Resign is.
  useEffect(() => {
    if (frame.you !== null) card.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div class="card stack filled" ref={card}>
      <div>
        <h2>{headline}</h2>
        <p class="faint" role="status">
          {reasonOf(frame.reason, frame.removal)}
        </p>
      </div>
      <FinalPlaces frame={frame} />
      <RematchOffer frame={frame} />
      {props.children}
      <div class="row">
        {keptOut && <LinkButton label={t("common.toLobby")} tone="primary" href="/" />}
        {frame.next && !keptOut && (
          <Button
            label={t("match.toNewTable")}
            tone="primary"
            onClick={() => (frame.you === null ? navigate(`/m/${frame.next}`) : moveTo(`${frame.next}`))}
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
export function ClosedTable(props: { frame: Frame; headline: string; absence: string; justNow: boolean }) {
  const { frame, headline, absence, justNow } = props;
  // The table may have closed while its page was loading.
  const [recent] = useState(steadyNow() - onOurClock(frame.at) < JUST_NOW);
  const waited = (justNow || recent) && frame.you !== null;
  const ticket = useQuery<Ticket>(waited && !frame.next && !frame.tournament ? "queue" : null).answer;
  useEffect(() => {
    if (waited && frame.next && !hasGivenUp(frame.id)) void moveTo(frame.next);
    else if (ticket?.status === "waiting") returnToQueue(ticket);
    else if (ticket?.match) void moveTo(ticket.match);
  }, [ticket]);
  return (
    <div class="card stack filled">
      <h2>{headline}</h2>
      {frame.unplayed && <p role="status">{tIfKnown(`result.unplayed.${frame.unplayed}`)}</p>}
      {absence && !frame.unplayed && <p>{absence}</p>}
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
