// A director's decisions on who takes part, each with its way back.

import type { Decisions, Entrant } from "../../../api";
import { ActionButton, Field } from "../../../components";
import { t } from "../../../i18n";
import type { LiveTournament } from "../useTournament";

export function decide(tournament: LiveTournament, decision: Decisions["decision"], entrants: Entrant[], why = "") {
  const numbers = entrants.map(({ number }) => number);
  return tournament.send("decisions", { decision, numbers, ...(why.trim() && { why }) });
}

export function Decline(props: { tournament: LiveTournament; entrants: Entrant[]; label: string }) {
  return (
    <ActionButton
      label={props.label}
      warning={t("registration.declineWarning")}
      run={({ why }) => decide(props.tournament, "decline", props.entrants, why)}
    >
      <Field label={t("registration.optional", { label: t("common.publicReason") })} name="why" maxLength={1000} />
    </ActionButton>
  );
}

/** Those that apply to one entry now. */
export function DecisionButtons({ tournament, entrant }: { tournament: LiveTournament; entrant: Entrant }) {
  const { status, start_number: seeded } = entrant;
  const run = (decision: Decisions["decision"]) => () => decide(tournament, decision, [entrant]);
  const approved = entrant.approval === "given" && !seeded && status !== "withdrawn" && status !== "disqualified";
  if (!tournament.open_to_entry && !seeded) return null;
  return (
    <>
      {status === "pending" && <ActionButton label={t("registration.approve")} tone="primary" run={run("approve")} />}
      {status === "pending" && (
        <Decline tournament={tournament} entrants={[entrant]} label={t("registration.decline")} />
      )}
      {status === "waiting" && (
        <ActionButton label={t("registration.letIn")} warning={t("registration.letInWarning")} run={run("let_in")} />
      )}
      {entrant.let_in && !seeded && <ActionButton label={t("registration.putBack")} run={run("put_back")} />}
      {status === "declined" && <ActionButton label={t("registration.undoRefusal")} run={run("reconsider")} />}
      {approved && tournament.approval && (
        <ActionButton
          label={t("registration.undoApproval")}
          warning={t("registration.undoApprovalWarning")}
          run={run("reconsider")}
        />
      )}
    </>
  );
}
