import { useState } from "preact/hooks";
import type { Answers, Entrant } from "../../../api";
import { Button, Dialog, Form, LoadingOrError } from "../../../components";
import { dotted, t } from "../../../i18n";
import type { LiveTournament } from "../useTournament";
import { answersTo, type Given, QuestionFields, useWithQuestions } from "./QuestionFields";

/** An entrant corrects their answers, or gives those that a personal link or a new question left open. */
export function OwnAnswers({ tournament, entrant }: { tournament: LiveTournament; entrant: Entrant }) {
  const [open, setOpen] = useState(false);
  const [changed, setChanged] = useState<Given>({});
  const route = `entrants/${entrant.number}/answers`;
  // During play, a whole hall's pages must not fetch this.
  const wanted = open || tournament.status === "entry";
  const { answer, error, refresh } = useWithQuestions<Answers>(tournament, wanted ? route : null);
  const saved = answer?.rows[0]?.answers ?? {};
  const lacking = answer?.questions.some(({ id, required }) => required && !saved[id]);
  function close() {
    setOpen(false);
    setChanged({});
  }
  async function save() {
    await tournament.send(route, { answers: answersTo(answer?.questions ?? [], { ...saved, ...changed }) }, "PUT");
    refresh();
    close();
  }
  if (answer && !answer.questions.length && !open) return null;
  const names = dotted(entrant.team, entrant.category);
  return (
    <div class="row">
      {lacking && <p>{t("registration.pleaseAnswer")}</p>}
      <Button
        label={t(lacking ? "registration.answer" : "registration.yourAnswers")}
        tone={lacking ? "primary" : ""}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title={t("registration.yourAnswers")} onClose={close}>
          <Form submit={t("tournament.save")} waiting={!answer} onSubmit={save} onCancel={close}>
            {names && <p>{t("registration.namesByDirector", { names })}</p>}
            {answer ? (
              <QuestionFields questions={answer.questions} given={{ ...saved, ...changed }} onChange={setChanged} />
            ) : (
              <LoadingOrError error={error} />
            )}
          </Form>
        </Dialog>
      )}
    </div>
  );
}
