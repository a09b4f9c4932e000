import { useState } from "preact/hooks";
import { Problem, type RosterPreview, type RosterProblem, request } from "../../../api";
import {
  ActionButton,
  Button,
  Card,
  ErrorMessage,
  FileButton,
  HorizontalScroll,
  useAttempt,
} from "../../../components";
import { t } from "../../../i18n";
import type { LiveTournament } from "../useTournament";
import { explainRosterProblem } from "./rosterProblems";

const LARGEST = 2 * 1024 * 1024;

export function RosterImport({ tournament }: { tournament: LiveTournament }) {
  const { attempt, busy, error } = useAttempt();
  const [text, setText] = useState("");
  const [read, setRead] = useState<{ body: Blob; roster: RosterPreview }>();
  const [added, setAdded] = useState(0);

  const preview = (source: Blob) =>
    attempt(async () => {
      setRead(undefined);
      setAdded(0);
      if (source.size > LARGEST) throw new Problem({ code: "large_roster" });
      // A copy, so that what is imported is what was previewed even if the file is saved again.
      const body = new Blob([await source.arrayBuffer()]);
      setRead({
        body,
        roster: await request<RosterPreview>("POST", `tournaments/${tournament.id}/roster/preview`, body),
      });
    });

  async function add() {
    await tournament.send("roster", read?.body);
    setAdded(read?.roster.rows.length ?? 0);
    setRead(undefined);
    setText("");
  }

  function type(typed: string) {
    setText(typed);
    setRead(undefined);
  }

  return (
    <Card title={t("roster.title")}>
      <p class="faint">{t("roster.intro")}</p>
      <div class="row">
        <FileButton label={t("roster.chooseFile")} accept=".csv,.tsv,.txt,.xlsx" onChoose={preview} />
      </div>
      <label class="field">
        {t("roster.pasteNames")}
        <textarea rows={5} value={text} onInput={(typed) => type(typed.currentTarget.value)} />
      </label>
      {text.trim() !== "" && !read && (
        <div class="row">
          <Button
            label={t("roster.preview")}
            tone="primary"
            aria-disabled={busy}
            onClick={() => preview(new Blob([text]))}
          />
        </div>
      )}
      <ErrorMessage error={error} />
      {read && <Preview roster={read.roster} />}
      {read?.roster.doubts.length === 0 && (
        <div class="row">
          <ActionButton label={t("roster.addPlayers", { count: read.roster.rows.length })} tone="primary" run={add} />
        </div>
      )}
      <p role="status">{added > 0 && t("roster.playersAdded", { count: added })}</p>
    </Card>
  );
}

function Preview({ roster }: { roster: RosterPreview }) {
  const list = (problems: RosterProblem[]) => (
    <ul class="roster-problems">
      {problems.map((problem, index) => (
        <li key={index}>
          {problem.line !== null && <b>{`${t("roster.line")} ${problem.line}: `}</b>}
          {explainRosterProblem(problem)}
        </li>
      ))}
    </ul>
  );
  const from = (column: "name" | "rating") =>
    roster.columns[column]?.some((header) => header !== t(`common.${column}`)) ? (
      <span class="faint"> ← {roster.columns[column].join(" + ")}</span>
    ) : null;
  return (
    <>
      {roster.doubts.length > 0 && (
        <div class="refusal" role="alert">
          {t("roster.fixProblems")}
          {list(roster.doubts)}
        </div>
      )}
      {roster.rows.length > 0 && (
        <div class="preview">
          <HorizontalScroll label={t("roster.whatWasRead")}>
            <table class="sheet">
              <thead>
                <tr>
                  <th>{t("roster.line")}</th>
                  <th class="name">
                    {t("common.name")}
                    {from("name")}
                  </th>
                  <th>
                    {t("common.rating")}
                    {from("rating")}
                  </th>
                </tr>
              </thead>
              <tbody>
                {roster.rows.map((row, index) => (
                  <tr key={index}>
                    <td class="faint">{row.line}</td>
                    <td class="name">
                      <bdi>{row.name}</bdi>
                    </td>
                    <td>{row.rating}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </HorizontalScroll>
        </div>
      )}
      {roster.skipped.length > 0 && (
        <details open={roster.skipped.length < 5}>
          <summary>{t("roster.linesPassedOver", { count: roster.skipped.length })}</summary>
          {list(roster.skipped)}
        </details>
      )}
    </>
  );
}
