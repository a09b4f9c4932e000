import { useState } from "preact/hooks";
import type { RosterPreview, RosterProblem } from "../../../api";
import { Button, DataTable, SkippableList, useRows } from "../../../components";
import { t } from "../../../i18n";
import { RosterColumns } from "./RosterColumns";
import { type Choice, withLine } from "./rosterChoice";
import { explainRosterProblem } from "./rosterProblems";

interface Props {
  roster: RosterPreview;
  choice: Choice;
  onChoose(choice: Choice): void;
}

const QUESTIONS = ["name", "rating", "header", "encoding"] as const;
const MOST_DOUBTS = 20;

export function RosterPreviewPanel(props: Props) {
  const { roster, choice, onChoose } = props;
  // A plain list has no columns to choose among.
  const [open, setOpen] = useState(roster.file_columns.length > 1 || roster.doubts.length > 0);
  const restore = ({ line, reason }: RosterProblem) =>
    line !== null && (
      <Button
        label={t(reason === "left_out" ? "roster.putBack" : "roster.isPlayer")}
        onClick={() => onChoose(withLine(choice, line, reason === "left_out" ? "guess" : "keep"))}
      />
    );
  return (
    <>
      {roster.doubts.length > 0 && <Doubts {...props} />}
      {(roster.first_lines.length > 0 || roster.encodings.length > 0) && (
        <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{t("roster.howRead")}</summary>
          <RosterColumns {...props} />
        </details>
      )}
      {roster.rows.length > 0 && <Rows {...props} />}
      {roster.skipped.length > 0 && (
        <details open={roster.skipped.length < 10}>
          <summary>{t("roster.linesPassedOver", { count: roster.skipped.length })}</summary>
          <ul class="roster-problems">
            {roster.skipped.map((problem, index) => (
              <li key={index}>
                <Said problem={problem} />
                {restore(problem)}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function Said({ problem }: { problem: RosterProblem }) {
  return (
    <span>
      {problem.line !== null && <b>{`${t("roster.line")} ${problem.line}: `}</b>}
      {explainRosterProblem(problem)}
    </span>
  );
}

function Doubts({ roster, choice, onChoose }: Props) {
  const lines = roster.doubts.flatMap(({ line }) => line ?? []);
  function answers({ line, reason }: RosterProblem) {
    const asked = QUESTIONS.find((key) => reason === `which_${key}`);
    if (asked) {
      const guess = { [asked]: roster.choice[asked] };
      const guessed = asked !== "name" || Boolean(roster.choice.name?.length);
      return guessed && <Button label={t("roster.guessIsRight")} onClick={() => onChoose({ ...choice, ...guess })} />;
    }
    if (line === null) return null;
    return (
      <>
        {reason === "unsure_line" && (
          <Button label={t("roster.isPlayer")} onClick={() => onChoose(withLine(choice, line, "keep"))} />
        )}
        <Button label={t("roster.leaveOut")} onClick={() => onChoose(withLine(choice, line, "leave_out"))} />
      </>
    );
  }
  return (
    <div class="refusal" role="alert">
      {t("roster.fixProblems")}
      <ul class="roster-problems">
        {roster.doubts.slice(0, MOST_DOUBTS).map((problem, index) => (
          <li key={index}>
            <Said problem={problem} />
            {answers(problem)}
          </li>
        ))}
      </ul>
      {lines.length > 2 && (
        <Button
          label={t("roster.leaveOutAll", { count: lines.length })}
          onClick={() => onChoose(lines.reduce((next, line) => withLine(next, line, "leave_out"), choice))}
        />
      )}
    </div>
  );
}

function Rows({ roster, choice, onChoose }: Props) {
  const { rows, search, more } = useRows(roster.rows, (row) => row.name);
  const extras = (["team", "category"] as const).filter((key) => roster.rows.some((row) => row[key]));
  return (
    <div class="preview stack">
      {search}
      <SkippableList rows={rows.length}>
        {" "}
        <DataTable
          scrollLabel={t("roster.whatWasRead")}
          columns={[
            t("roster.line"),
            { text: t("common.name") },
            t("common.rating"),
            ...extras.map((key) => ({ text: t(`roster.use.${key}`) })),
          ]}
        >
          {rows.map((row) => (
            <tr key={row.line}>
              <td class="faint">
                <label class="tick">
                  <input
                    type="checkbox"
                    aria-label={t("roster.include", { name: row.name })}
                    checked={!choice.leave_out?.includes(row.line)}
                    onChange={(event) =>
                      onChoose(withLine(choice, row.line, event.currentTarget.checked ? "guess" : "leave_out"))
                    }
                  />
                  {row.line}
                </label>
              </td>
              <td class="name">
                <bdi>{row.name}</bdi>
              </td>
              <td>{row.rating}</td>
              {extras.map((key) => (
                <td key={key} class="name">
                  <bdi>{row[key]}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </DataTable>
        {more}
      </SkippableList>
    </div>
  );
}
