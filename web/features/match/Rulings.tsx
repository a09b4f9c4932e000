import type { Frame } from "../../api";
import { listed, t } from "../../i18n";
import { decides } from "../disputes/case";
import { rulingOutcome, rulingReason, secondsOf } from "../disputes/format";

/** What an official, or the host, did at this frame; "" if it was not theirs. */
export function officialAct(frame: Frame, before: Frame | undefined, names: string[]): string {
  const { cause, ruling } = frame;
  if (cause === "paused" || cause === "resumed") return t(`ruling.clocks.${cause}`);
  if (cause === "reassigned") return t("evidence.event.reassigned");
  if (cause === "clock_adjusted" && frame.status !== "seating") {
    // After an outage the clocks were read at different moments, so their difference is not the gift.
    const gifts = (before?.at === frame.at ? names : []).flatMap((name, seat) => {
      const gift = (frame.clocks?.[seat] ?? 0) - (before?.clocks?.[seat] ?? 0);
      return gift > 0 ? [`${name} +${secondsOf(gift)}`] : [];
    });
    if (!gifts.length) return t("ruling.timeAdded");
    return `${t(before?.ruling ? "ruling.timeAdded" : "ruling.timeCarriedOver")}: ${listed(gifts)}`;
  }
  if (!ruling) return "";
  if (ruling.kind === "look") {
    const players = (ruling.seats ?? []).map((seat) => names[seat] ?? "");
    return t("ruling.arbiterLooked", { arbiter: ruling.by, count: players.length, players: listed(players) });
  }
  if (ruling.kind === "annul" && ruling.by === "host" && !ruling.arbiter)
    return `${t("ruling.outcome.annul")}. ${rulingReason(ruling.why)}`;
  // The next frame says how much time, and to whom.
  if (ruling.kind === "add_time")
    return `${t("ruling.rulingBy", { by: ruling.by })}: ${t("common.quoted", { text: ruling.why })}`;
  // Frames that were stored before rulings had `places` have only the match's.
  const outcome = rulingOutcome(ruling.kind, ruling.places ?? frame.places, names);
  return `${t("ruling.rulingBy", { by: ruling.by })}. ${outcome}. ${t("common.quoted", { text: rulingReason(ruling.why) })}`;
}

/** What the arbiter did between the move that is shown and the next, and any ruling on the result. */
export function Rulings(props: { frames: Frame[]; seq: number; names: string[]; live: boolean; linked: boolean }) {
  const { frames, seq, names, live } = props;
  const since = frames.findLast((frame) => frame.cause === "acted" && frame.seq <= seq)?.seq ?? 0;
  const until = frames.find((frame) => frame.cause === "acted" && frame.seq > seq)?.seq ?? Infinity;
  const shown = frames.filter(({ ruling, seq: at }) => ruling && (decides(ruling.kind) || (since < at && at < until)));
  const newest = frames.at(-1);
  const lines = shown.map((frame) => {
    const after = frames[frame.seq];
    const ruled = officialAct({ ...frame, places: frame.places ?? after?.places ?? null }, undefined, names);
    return after?.cause === "clock_adjusted" ? `${ruled} ${officialAct(after, frame, names)}` : ruled;
  });
  return (
    <>
      {live && newest?.status === "paused" && <p class="hint">{t("ruling.awaited")}</p>}
      {[...new Set(lines.reverse())].reverse().map((line) => (
        <p key={line} class="ruling">
          <bdi>{line}</bdi>
        </p>
      ))}
      {!live && props.linked && newest?.next && newest.reason === "ruling" && (
        <a href={`/m/${newest.next}`}>{t("disputes.toNewGame")}</a>
      )}
    </>
  );
}
