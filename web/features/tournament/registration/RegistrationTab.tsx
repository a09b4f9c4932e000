import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Answers, Entrant } from "../../../api";
import { ActionButton, Card, Checkbox, LinkButton, LoadingOrError, useRows } from "../../../components";
import { dotted, t } from "../../../i18n";
import { directs, isClosed } from "../tournament";
import { type LiveTournament, useEntrants, useTournamentQuery } from "../useTournament";
import { AnswersTable, answerText } from "./AnswersTable";
import { DecisionButtons, Decline, decide } from "./Decisions";
import { useQuestionsChange } from "./QuestionFields";
import { QuestionsEditor } from "./QuestionsEditor";
import { closingWords, eligibility, placesWords } from "./words";

/** For staff: who waits, what they answered, and for a director the decisions and the questions. */
export function RegistrationTab({ tournament }: { tournament: LiveTournament }) {
  const { closes_at, questions } = tournament.registration;
  const { answer, error } = useEntrants(tournament);
  const { answer: answers, refresh } = useTournamentQuery<Answers>(tournament, questions && "answers");
  useQuestionsChange(questions, refresh);
  if (!answer) return <LoadingOrError error={error} />;
  const having = (status: string) => answer.entrants.filter((entrant) => entrant.status === status);
  const waiting = having("waiting").sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  const decided = answer.entrants.filter(({ status, approval, let_in, start_number }) => {
    const placed = status === "ready" || status === "entered";
    return status === "declined" || (!start_number && (let_in || (placed && approval && tournament.approval)));
  });
  const rules = dotted(placesWords(tournament), closingWords(closes_at), ...eligibility(tournament));
  const shared = { tournament, answers };
  return (
    <div class="stack registration">
      <div class="row spread">
        <p>{rules || t("registration.noRules")}</p>
        {directs(tournament) && !isClosed(tournament) && (
          <LinkButton label={t("settings.title")} tone="unprinted" href={`/t/${tournament.id}/settings`} />
        )}
      </div>
      {(tournament.approval || having("pending").length > 0) && <Approvals {...shared} entrants={having("pending")} />}
      {waiting.length > 0 && (
        <Card title={t("registration.waitingList")}>
          <Entries {...shared} entrants={waiting} />
        </Card>
      )}
      {decided.length > 0 && (
        <details class="card">
          <summary>{t("registration.decided", { count: decided.length })}</summary>
          <Entries {...shared} entrants={decided} withStatus />
        </details>
      )}
      {answers && <AnswersTable tournament={tournament} answers={answers} />}
      {directs(tournament) && <QuestionsEditor tournament={tournament} answers={answers} />}
    </div>
  );
}

interface Listed {
  tournament: LiveTournament;
  entrants: Entrant[];
  answers: Answers | undefined;
}

function Approvals(props: Listed) {
  const { tournament, entrants } = props;
  const [ticked, setTicked] = useState<number[]>([]);
  const chosen = entrants.filter(({ number }) => ticked.includes(number));
  const many = directs(tournament) && tournament.open_to_entry && entrants.length > 1;
  const tick = ({ number, name }: Entrant) => (
    <Checkbox
      label={name}
      checked={ticked.includes(number)}
      onChange={(on) => setTicked(on ? [...ticked, number] : ticked.filter((other) => other !== number))}
    />
  );
  return (
    <Card title={t("entrant.status.pending")}>
      {!entrants.length && <p class="faint">{t("registration.nobodyPending")}</p>}
      {entrants.length > 0 && tournament.registration.free_places !== null && (
        <p class="faint">{t("registration.approvedMayWait")}</p>
      )}
      {many && (
        <div class="row unprinted">
          <Checkbox
            label={t("entrant.all")}
            checked={chosen.length === entrants.length}
            onChange={(on) => setTicked(on ? entrants.map(({ number }) => number) : [])}
          />
          {chosen.length > 0 && (
            <>
              <ActionButton
                label={t("registration.approveChosen", { count: chosen.length })}
                tone="primary"
                run={() => decide(tournament, "approve", chosen)}
              />
              <Decline
                tournament={tournament}
                entrants={chosen}
                label={t("registration.declineChosen", { count: chosen.length })}
              />
            </>
          )}
        </div>
      )}
      <Entries {...props} {...(many && { nameOf: tick })} />
    </Card>
  );
}

function Entries(props: Listed & { withStatus?: boolean; nameOf?(entrant: Entrant): ComponentChildren }) {
  const { tournament, answers } = props;
  const { rows, search, more } = useRows(props.entrants, (entrant) => entrant.name);
  const given = new Map(answers?.rows.map((row) => [row.number, row.answers]));
  return (
    <>
      {search}
      <ul class="entries">
        {rows.map((entrant) => (
          <li key={entrant.number}>
            <div>
              <b>
                {entrant.position && `${entrant.position}. `}
                {props.nameOf?.(entrant) ?? <bdi>{entrant.name}</bdi>}
              </b>
              <p class="faint">
                {dotted(
                  props.withStatus && t(`entrant.status.${entrant.status}`),
                  entrant.rating,
                  entrant.team,
                  entrant.category,
                  entrant.position && tournament.check_in && !entrant.checked_in && t("entrant.status.entered"),
                )}
              </p>
              {entrant.status === "pending" &&
                answers?.questions.map(({ id, label }) => {
                  const text = answerText(given.get(entrant.number)?.[id]);
                  return (
                    text && (
                      <p key={id}>
                        <bdi class="faint">{label}</bdi> <bdi>{text}</bdi>
                      </p>
                    )
                  );
                })}
            </div>
            {directs(tournament) && !isClosed(tournament) && (
              <div class="row unprinted">
                <DecisionButtons tournament={tournament} entrant={entrant} />
              </div>
            )}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
