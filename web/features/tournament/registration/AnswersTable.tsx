import type { Answers, Tournament } from "../../../api";
import { Card, DataTable, DownloadLink, PrintButton, useRows } from "../../../components";
import { dotted, t } from "../../../i18n";

export const answerText = (answer: string | boolean = ""): string =>
  typeof answer === "string" ? answer : t(answer ? "tournament.yes" : "tournament.no");

export function AnswersTable({ tournament, answers }: { tournament: Tournament; answers: Answers }) {
  const { rows, search, more } = useRows(answers.rows, (row) => row.name);
  const earlier = answers.earlier.map((old) => ({ ...old, label: t("registration.noLongerAsked", old) }));
  const questions = [...answers.questions, ...earlier];
  if (!questions.length || !answers.rows.length) return null;
  return (
    <Card title={t("registration.answers")}>
      <p class="faint">{t("registration.staffOnly")}</p>
      <div class="row unprinted">
        {search}
        <DownloadLink label="CSV" icon="download" route={`tournaments/${tournament.id}/answers.csv`} />
        <PrintButton />
      </div>
      <DataTable
        class="sheet answers"
        scrollLabel={t("registration.answers")}
        columns={[{ text: t("common.name") }, ...questions.map(({ label }) => ({ text: label }))]}
      >
        {rows.map((row) => (
          <tr key={row.number}>
            <th scope="row" class="name">
              <bdi>{row.name}</bdi>
              <p class="faint">
                {dotted(row.status !== "ready" && t(`entrant.status.${row.status}`), row.team, row.category)}
              </p>
            </th>
            {questions.map(({ id }) => (
              <td key={id} class="name">
                <bdi>{answerText(row.answers[id])}</bdi>
              </td>
            ))}
          </tr>
        ))}
      </DataTable>
      {more}
    </Card>
  );
}
