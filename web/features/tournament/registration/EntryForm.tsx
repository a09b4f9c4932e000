import { useState } from "preact/hooks";
import { type EntryForm as Asked, me } from "../../../api";
import { ensureSession, Form, LoadingOrError, NameField, SignInButton, SignInFirst } from "../../../components";
import { t } from "../../../i18n";
import { useHasPassed } from "../dates/times";
import type { LiveTournament } from "../useTournament";
import { answersTo, type Given, NameChoice, QuestionFields, useQuestions } from "./QuestionFields";
import { closingWords, eligibility, placesWords } from "./words";

/** A visitor's way in. With no rules and no questions it is one button. */
export function EntryForm({ tournament }: { tournament: LiveTournament }) {
  const { closes_at, questions } = tournament.registration;
  const closed = useHasPassed((closes_at ?? 0) + tournament.lag) && closes_at !== null;
  const player = me.use();
  if (tournament.entry === "invite") return <p>{t("entrant.entryByLink")}</p>;
  if (closed) return <p>{t("registration.closed")}</p>;
  const rules = [placesWords(tournament), closingWords(closes_at), ...eligibility(tournament)].filter(Boolean);
  // A newcomer has no rating, but may have an account that has.
  const needsRating = Boolean(tournament.min_rating || tournament.max_rating) && !tournament.admit_unrated;
  return (
    <>
      {rules.length > 0 && (
        <ul class="entry-rules" aria-label={t("settings.section.registration")}>
          {rules.map((rule) => (
            <li key={rule}>{rule}</li>
          ))}
        </ul>
      )}
      {(tournament.accounts_only && !player?.username) || (needsRating && !player) ? (
        <div class="row">
          <SignInButton then={`/t/${tournament.id}`} />
        </div>
      ) : (
        <SignInFirst>
          {questions ? <WithQuestions tournament={tournament} /> : <Entering tournament={tournament} />}
        </SignInFirst>
      )}
    </>
  );
}

function WithQuestions({ tournament }: { tournament: LiveTournament }) {
  const { answer, error } = useQuestions(tournament);
  return answer ? <Entering tournament={tournament} asked={answer} /> : <LoadingOrError error={error} />;
}

function Entering({ tournament, asked }: { tournament: LiveTournament; asked?: Asked }) {
  const [given, setGiven] = useState<Given>({});
  const [names, setNames] = useState({ team: "", category: "" });
  const entry = asked && {
    answers: answersTo(asked.questions, given),
    ...(asked.team && { team: names.team }),
    ...(asked.category && { category: names.category }),
  };
  const submit = tournament.approval
    ? t("registration.apply")
    : t(tournament.registration.free_places === 0 ? "registration.joinWaitingList" : "entrant.joinTournament");
  return (
    <Form submit={submit} onSubmit={(fields) => ensureSession(fields).then(() => tournament.enter(entry))}>
      <NameField autofocus={false} />
      {(["team", "category"] as const).map(
        (what) =>
          asked?.[what] && (
            <NameChoice
              key={what}
              what={what}
              asked={asked[what]}
              value={names[what]}
              onChange={(name) => setNames({ ...names, [what]: name })}
            />
          ),
      )}
      {asked && <QuestionFields questions={asked.questions} given={given} onChange={setGiven} />}
    </Form>
  );
}
