import { useRef, useState } from "preact/hooks";
import { type Case, type Evidence, request } from "../../api";
import { ErrorMessage, FormDialog, useAttempt } from "../../components";
import { t } from "../../i18n";
import { runs } from "./case";
import { namesOf } from "./format";

/** The switch of seat. A look that was recorded is kept, so going back to it records nothing more. */
export function SeatSwitch(props: { dispute: Case; seat: number | null; onSee(seen: Evidence | null): void }) {
  const { dispute, onSee } = props;
  const [names, running] = [namesOf(dispute), runs(dispute.match_status)];
  const kept = useRef(new Map<number, Evidence>());
  const [asking, setAsking] = useState<number | null>(null);
  const { attempt, error } = useAttempt();
  const close = () => setAsking(null);

  async function look(seat: number) {
    const seen = await request<Evidence>("POST", `cases/${dispute.id}/evidence`, { seat });
    kept.current.set(seat, seen);
    onSee(seen);
    close();
  }

  function choose(seat: number | null) {
    if (seat === null) onSee(null);
    else if (dispute.match_status === "over" || dispute.match_status === "abandoned") void attempt(() => look(seat));
    else if (running && kept.current.has(seat)) onSee(kept.current.get(seat) ?? null);
    else setAsking(seat);
  }

  const seats = dispute.players.flatMap((player, seat) => (player?.name ? [seat] : []));
  return (
    <>
      <fieldset class="choice viewpoint">
        <legend>{t("evidence.asSeenBy")}</legend>
        {[null, ...seats].map((seat) => (
          <button
            key={seat}
            type="button"
            class="button"
            aria-pressed={seat === props.seat}
            onClick={() => choose(seat)}
          >
            <bdi>{seat === null ? t("evidence.spectators") : names[seat]}</bdi>
          </button>
        ))}
      </fieldset>
      <ErrorMessage error={error} />
      {asking !== null && (
        <FormDialog
          title={t("evidence.lookAs", { name: names[asking] ?? "" })}
          onClose={close}
          submit={t("evidence.confirmLook")}
          onSubmit={() => look(asking)}
          focusCancel
        >
          <p>{t("evidence.lookWarning")}</p>
        </FormDialog>
      )}
    </>
  );
}
