import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Frame, me, type Rematch, requestWithRetry, sitDown, sleep, useFrames, useQuery } from "../../api";
import { Button, ErrorMessage, LinkButton, useAttempt } from "../../components";
import { t } from "../../i18n";
import { navigate } from "../../router";
import { steadyNow } from "../../steadyClock";
import { useOwnOffer } from "../calls/useCalls";
import { Countdown } from "../tournament/Countdown";

const DOUBLE_TAP = 500;

/** Shown to the players of a finished friendly game. */
export function RematchOffer({ frame }: { frame: Frame }) {
  if (frame.you === null || frame.tournament || frame.next) return null;
  // Someone who was put out of the game cannot come to another.
  if (frame.removal) return <LinkButton label={t("common.toLobby")} tone="primary" href="/" />;
  return <Offer frame={frame} you={frame.players[frame.you]?.id} />;
}

function Offer({ frame, you }: { frame: Frame; you: string | undefined }) {
  const route = `matches/${frame.id}/rematch`;
  const { answer: offer, refresh } = useQuery<Rematch>(route, 2000);
  const { attempt, busy, error } = useAttempt();
  const [seatedAt, setSeatedAt] = useState<string>();
  const status = useRef<HTMLParagraphElement>(null);
  const open = offer?.status === "offered" ? offer.table : null;
  // The banner hears of the offer first, so it is shown here at once.
  useOwnOffer(open, refresh);
  const expiresAt = useMemo(() => steadyNow() + (offer?.seconds_left ?? 0) * 1000, [offer]);
  useEffect(() => {
    if (open && offer?.accepted) setSeatedAt(open);
  }, [offer]);

  async function accept(table: string) {
    await sitDown(table);
    setSeatedAt(table);
  }

  async function ask() {
    const made = await requestWithRetry<Rematch>("POST", route);
    if (made.status === "offered" && made.table) await accept(made.table);
  }

  async function press(run: () => Promise<unknown>) {
    await run().finally(refresh);
    // The button that was pressed goes, and a second tap must not land on the one that takes its place.
    status.current?.focus({ preventScroll: true });
    await sleep(DOUBLE_TAP);
  }

  const button = (label: string, run: () => Promise<unknown>, tone?: string) => (
    <Button label={label} tone={tone} aria-disabled={busy} onClick={() => attempt(() => press(run))} />
  );
  const own = offer?.by === you;
  return (
    <div class="stack">
      {seatedAt && <GoWhenItStarts key={seatedAt} table={seatedAt} onClosed={refresh} />}
      <div>
        <p role="status" ref={status} tabIndex={-1}>
          {offer && wordsFor(offer, own, frame)}
        </p>
        {open && (
          <p class="faint">
            <Countdown label={t("rematch.expires")} to={expiresAt} />
          </p>
        )}
      </div>
      <ErrorMessage error={error} />
      <div class="row">
        {open &&
          !offer?.accepted &&
          button(t(own ? "match.sitDown" : "match.acceptRematch"), () => accept(open), "primary")}
        {open &&
          button(t(own ? "rematch.withdraw" : "rematch.decline"), () =>
            requestWithRetry("POST", `matches/${open}/abandon`),
          )}
        {(offer?.may_offer ?? true) && button(t("match.rematch"), ask, "primary")}
        {(offer?.status === "playing" || offer?.status === "played") && (
          <LinkButton label={t("rematch.open")} tone={offer.may_offer ? "" : "primary"} href={`/m/${offer.table}`} />
        )}
        {offer?.status === "declined" && own && <LinkButton label={t("common.toLobby")} tone="primary" href="/" />}
      </div>
    </div>
  );
}

function wordsFor({ status, by, accepted }: Rematch, own: boolean, frame: Frame): string {
  if (status === "none") return "";
  if (status !== "offered") return t(`rematch.status.${status}`);
  if (own) return t("rematch.youOffered");
  const name = frame.players.find((player) => player?.id === by)?.name ?? "";
  return accepted ? t("rematch.youAccepted") : t("rematch.offeredBy", { name });
}

/** It follows the table itself, so that no clock runs while the next poll is awaited, or in a hidden tab. */
function GoWhenItStarts({ table, onClosed }: { table: string; onClosed(): void }) {
  const newest = useFrames(table, me.use()?.id).frames.at(-1);
  useEffect(() => {
    if (!newest || newest.status === "seating") return;
    const { next } = newest;
    if (newest.players.every(Boolean)) navigate(`/m/${table}`);
    // Those who accepted get a smaller table. If it has closed meanwhile, its own page says so.
    else if (next)
      void sitDown(next)
        .catch(() => {})
        .then(() => navigate(`/m/${next}`));
    else onClosed();
  }, [newest?.status]);
  return null;
}
