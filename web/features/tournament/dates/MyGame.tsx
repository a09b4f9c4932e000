import { type Arrangement, Problem, type Proposal } from "../../../api";
import { ActionButton, Card, Field, type Fields, Form } from "../../../components";
import { t } from "../../../i18n";
import { formatDuration } from "../format";
import { shownRound } from "../stages/progress";
import { inStage } from "../stages/terms";
import { directs } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { History } from "./History";
import { fromField, ownZone, timeName, toField, useHasPassed } from "./times";
import { defaultInWords, pendingDefault, stepInWords } from "./words";

const LEAST_SEATING = 900;

/** Where a player agrees with their opponent on when to play. */
export function MyGame({ tournament }: { tournament: LiveTournament }) {
  const arrangement = tournament.you?.arrangement;
  if (!arrangement || arrangement.status === "playing" || arrangement.status === "over") return null;
  const { round, board, seats, proposal, agreed, deadline, steps } = arrangement;
  const own = tournament.you?.entrant?.number;
  const name = seats.find((seat) => seat.number !== own)?.name ?? "";
  const route = `rounds/${round}/boards/${board}/proposals`;
  const setback = steps.slice(-1).find((step) => step.type === "time_missed" || step.type === "time_lapsed");
  const overdue = arrangement.status === "overdue";
  return (
    <Card title={t("dates.yourGame", { round: shownRound(tournament, round), name })} tone="my-game unprinted">
      <div class="stack" aria-live="polite">
        {setback && <p class="hint">{`${stepInWords(arrangement, setback)}. ${t("dates.agreeAgain")}`}</p>}
        {overdue ? (
          <p class="hint">
            {`${t("dates.deadlinePassed")} ${pendingDefault(arrangement)} `}
            {!directs(tournament) && <a href={`/t/${tournament.id}/chat?line`}>{t("dates.askForTime")}</a>}
          </p>
        ) : agreed ? (
          <AgreedTime tournament={tournament} route={`${route}/${agreed.id}`} agreed={agreed} />
        ) : (
          <p>{deadline ? t("dates.agreeBy", { time: timeName(deadline) }) : t("dates.agree")}</p>
        )}
        {proposal && (
          <OpenProposal
            key={proposal.id}
            tournament={tournament}
            route={`${route}/${proposal.id}`}
            proposal={proposal}
            opponent={proposal.entrant === own ? null : name}
          />
        )}
      </div>
      {!overdue && <NewProposal tournament={tournament} route={route} arrangement={arrangement} />}
      {deadline && tournament.dates && (
        <details>
          <summary>{t("dates.ifUnplayedBy", { time: timeName(deadline) })}</summary>
          <p>{defaultInWords(tournament, tournament.dates)}</p>
        </details>
      )}
      <History arrangement={arrangement} />
    </Card>
  );
}

interface Props {
  tournament: LiveTournament;
  route: string;
}

function AgreedTime({ tournament, route, agreed }: Props & { agreed: Proposal }) {
  const seating = formatDuration(Math.max(inStage(tournament).seating, LEAST_SEATING));
  return (
    <div class="row spread">
      <div>
        <p>
          <b>{t("dates.agreed", { time: timeName(agreed.time) })}</b>
        </p>
        <p class="faint">
          {tournament.paused ? t("dates.pausedNote") : t("dates.tableOpens", { time: seating })}{" "}
          <a href={`/t/${tournament.id}/dates`}>{t("dates.addToCalendar")}</a>
        </p>
      </div>
      <ActionButton
        label={t("dates.callOff")}
        warning={t("dates.callOffWarning")}
        run={() => tournament.send(route, undefined, "DELETE")}
      />
    </div>
  );
}

/** It is the reader's own unless it is an `opponent`'s. */
function OpenProposal({
  tournament,
  route,
  proposal,
  opponent,
}: Props & { proposal: Proposal; opponent: string | null }) {
  const time = timeName(proposal.now ? proposal.open_until : proposal.time);
  if (useHasPassed(proposal.open_until + tournament.lag)) return null;
  return (
    <div class="hint row spread">
      <bdi>
        {opponent === null
          ? t(proposal.now ? "dates.youOfferNow" : "dates.youPropose", { time })
          : t(proposal.now ? "dates.offersNow" : "dates.proposes", { name: opponent, time })}
      </bdi>
      {opponent === null ? (
        <ActionButton label={t("dates.withdraw")} run={() => tournament.send(route, undefined, "DELETE")} />
      ) : (
        <ActionButton
          label={t(proposal.now ? "dates.playNow" : "dates.accept")}
          tone="primary"
          run={() => tournament.send(`${route}/accept`)}
        />
      )}
    </div>
  );
}

function NewProposal({ tournament, route, arrangement }: Props & { arrangement: Arrangement }) {
  const { agreed, proposal, deadline } = arrangement;
  async function propose(typed: Fields, form: HTMLFormElement) {
    const time = fromField(typed.time);
    if (!time) throw new Problem({ code: "no_time" });
    await tournament.send(route, { time });
    form.reset();
  }
  const form = (
    <div class="row new-proposal">
      <Form submit={t("dates.propose")} onSubmit={propose}>
        <Field
          label={t("dates.timeIn", { zone: ownZone() })}
          name="time"
          type="datetime-local"
          min={toField(tournament.now)}
          max={toField(deadline)}
        />
      </Form>
      <ActionButton label={t("dates.offerNow")} run={() => tournament.send(route, {})} />
    </div>
  );
  return agreed || (proposal && proposal.open_until > tournament.now) ? (
    <details key={`${agreed?.id} ${proposal?.id}`}>
      <summary>{t("dates.proposeAnother")}</summary>
      {agreed && <p class="faint">{t("dates.agreedStands")}</p>}
      {form}
    </details>
  ) : (
    form
  );
}
