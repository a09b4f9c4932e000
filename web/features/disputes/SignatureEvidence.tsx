import type { Evidence, PlayerSignatures, SignerRun } from "../../api";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { resetText } from "./format";

const pointOf = (type: SignerRun["type"], move: number): string => t(`evidence.signing.at.${type}`, { move });

interface Line {
  text: string;
  /** What is said of the whole game comes first, at 0. */
  at: number;
  reset?: boolean;
}

function linesOf(
  { house_bot, signed_throughout, keys, key_changes, unsigned }: PlayerSignatures,
  frames: Evidence["frames"],
): Line[] {
  if (house_bot) return [{ text: t("evidence.signing.houseBot"), at: 0 }];
  if (signed_throughout) return [{ text: t("evidence.signing.throughout"), at: 0 }];
  const usedBefore = ({ signer, seq }: SignerRun) =>
    signer === keys[0] || key_changes.some((other) => other.signer === signer && other.seq < seq);
  const lines = [...key_changes, ...unsigned]
    .sort((one, other) => one.seq - other.seq)
    .map((run) => {
      const [from, to] = [pointOf(run.type, run.move), pointOf(run.last_type, run.last_move)];
      const at = frames[run.seq - 1]?.at ?? 0;
      const when = dateOf(at);
      if (run.signer)
        return { at, text: t(`evidence.signing.${usedBefore(run) ? "earlierKey" : "changedKey"}`, { from, when }) };
      if (run.seq === run.last_seq) return { at, text: t("evidence.signing.unsigned", { from, when }) };
      return { at, text: t("evidence.signing.unsignedRun", { from, to, when }) };
    });
  return lines.length ? lines : [{ text: t("evidence.signing.nothingDone"), at: 0 }];
}

/** Who signed for each player, and whether an admin could have signed in as them. */
export function SignatureEvidence({ evidence }: { evidence: Evidence }) {
  const { signatures = [], resets = [], frames } = evidence;
  const doubtful = signatures.some((one) => !one.house_bot && one.key_changes.length + one.unsigned.length > 0);
  const inOrder = (one: PlayerSignatures): Line[] => {
    const own = resets.filter(({ player }) => player === one.player.id);
    const lines = own.map((reset) => ({ text: resetText(reset), at: reset.at, reset: true }));
    return [...linesOf(one, frames), ...lines].sort((a, b) => a.at - b.at);
  };
  return (
    <>
      <h3>{t("evidence.signing.title")}</h3>
      {signatures.map((one) => (
        <div key={`${one.seat} ${one.player.id}`} class="signing">
          <b>
            <bdi>{one.player.name}</bdi>
          </b>
          {inOrder(one).map(({ text, at, reset }) => (
            <p key={`${at} ${text}`} class={reset ? "hint" : undefined}>
              {text}
            </p>
          ))}
        </div>
      ))}
      {resets
        .filter(({ player }) => !signatures.some((one) => one.player.id === player))
        .map((reset) => (
          <p key={reset.at} class="hint">
            {t("disputes.absentPlayer")}: {resetText(reset)}
          </p>
        ))}
      {doubtful && <p class="faint">{t("evidence.signing.note")}</p>}
    </>
  );
}
