import { type Entrant, Problem } from "../../../api";
import { ActionButton, Button, CopyLink, Dialog, Field, type Fields, Form } from "../../../components";
import { t } from "../../../i18n";
import { Byes } from "../MyStatus";
import { DecisionButtons } from "../registration/Decisions";
import { isHeldBack } from "../registration/HeldBack";
import { stageTraits } from "../stages/progress";
import { inStage } from "../stages/terms";
import { EditTeam } from "../teams/editing";
import { hasBracket, isLive } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { MergeEntries } from "./MergeEntries";

export function EntrantDialog(props: {
  tournament: LiveTournament;
  entrant: Entrant;
  all: Entrant[];
  onClose(): void;
}) {
  const { tournament, entrant, onClose } = props;
  const { status } = entrant;
  const route = `entrants/${entrant.number}`;
  const action = (name: string) => () => tournament.send(`${route}/${name}`);
  const withReason = (name: string) => (fields: Fields) => tournament.send(`${route}/${name}`, fields);
  const out = status === "withdrawn" || status === "disqualified";
  const waitsUnchecked = status === "waiting" && tournament.check_in && !entrant.checked_in && !entrant.start_number;
  const mustCheckIn = status === "entered" || waitsUnchecked;
  const admitted = Boolean(entrant.start_number) || tournament.open_to_entry;
  const running = tournament.status === "running";
  const cost = hasBracket(tournament)
    ? t("director.leavesBracket")
    : running && stageTraits(tournament).all_play_all
      ? t("director.withdrawForfeits")
      : t("director.notPaired");
  // One who has a device may still be at a real board, for their opponent's sake.
  const realBoards = inStage(tournament).in_person || props.all.some((other) => other.in_person);
  const currentGame = [
    !inStage(tournament).in_person && t("director.withdrawForfeitsNow"),
    realBoards && t("director.withdrawRealBoard"),
  ]
    .filter(Boolean)
    .join(" ");
  const deviceLabel = entrant.in_person
    ? t("director.backToDevice")
    : t(status === "ready" ? "director.moveToRealBoard" : "director.checkInWithoutDevice");

  async function correct({ name, rating = "" }: Fields) {
    if (!/^\d{0,4}$/.test(rating.trim())) throw new Problem({ code: "bad_rating" });
    await tournament.send(route, { name, rating: rating.trim() ? Number(rating) : null }, "PUT");
    onClose();
  }

  return (
    <Dialog title={entrant.name} onClose={onClose}>
      <div class="row spread">
        <span class="badge" data-status={status} role="status">
          {t(`entrant.status.${status}`)}
        </span>
        <Button label={t("tournament.close")} onClick={onClose} />
      </div>
      {entrant.link && <CopyLink label={t("common.personalLink")} to={`/t/${tournament.id}/join#${entrant.link}`} />}
      {!admitted && isLive(tournament) && <p class="hint">{t("director.entryClosedNote")}</p>}
      {entrant.in_person && <p class="faint">{t("director.realBoardNote")}</p>}
      <div class="row">
        <DecisionButtons tournament={tournament} entrant={entrant} />
        {(mustCheckIn || (status === "invited" && tournament.in_person)) && admitted && (
          <ActionButton label={t("director.checkIn")} tone="primary" run={action("check-in")} />
        )}
        {!out && entrant.approval !== "needed" && admitted && isLive(tournament) && !inStage(tournament).in_person && (
          <ActionButton
            label={deviceLabel}
            run={() => tournament.send(`${route}/in-person`, { in_person: !entrant.in_person }, "PUT")}
          />
        )}
        {out && admitted && (
          <ActionButton
            label={t("director.reinstate")}
            warning={t(hasBracket(tournament) ? "director.reinstateInBracket" : "director.reinstateWarning")}
            needsReason
            run={withReason("reinstate")}
          />
        )}
        {!out && status !== "declined" && isLive(tournament) && (
          <ActionButton
            label={t("director.withdraw")}
            warning={running ? `${currentGame} ${cost}` : cost}
            needsReason
            run={withReason("withdraw")}
          />
        )}
        {isLive(tournament) && (
          <ActionButton label={t("director.makeNewLink")} warning={t("director.newLinkWarning")} run={action("link")} />
        )}
        {status !== "disqualified" && (
          <ActionButton
            label={t("director.disqualify")}
            tone="danger"
            warning={`${t("director.disqualifyWarning")} ${cost}`}
            needsReason
            run={withReason("disqualify")}
          />
        )}
        {entrant.removable && (
          <ActionButton
            label={t("director.removeEntry")}
            tone="danger"
            warning={t("director.removeWarning")}
            needsReason
            run={withReason("remove")}
          />
        )}
      </div>
      <MergeEntries tournament={tournament} entrant={entrant} all={props.all} onMerged={onClose} />
      {!out && !isHeldBack(entrant) && isLive(tournament) && <Byes tournament={tournament} entrant={entrant} />}
      <details>
        <summary>{t("director.correctDetails")}</summary>
        <Form submit={t("tournament.save")} onSubmit={correct}>
          <Field label={t("common.name")} name="name" defaultValue={entrant.name} maxLength={64} />
          <Field
            label={t("common.rating")}
            name="rating"
            inputMode="numeric"
            defaultValue={`${entrant.rating ?? ""}`}
          />
        </Form>
      </details>
      <EditTeam tournament={tournament} entrant={entrant} all={props.all} onSaved={onClose} />
    </Dialog>
  );
}
