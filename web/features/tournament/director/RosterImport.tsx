import { useState } from "preact/hooks";
import { request } from "../../../api/request";
import { Problem } from "../../../api/shapes";
import { ActionButton } from "../../../components/ActionButton";
import { ErrorMessage, FileButton, useAttempt } from "../../../components/forms";
import { HorizontalScroll } from "../../../components/longTables";
import { counted, phrasebook } from "../../../i18n";
import { names } from "../format";
import type { Doubt, Roster } from "../shapes";
import type { LiveTournament } from "../useTournament";
import { explainRosterProblem } from "./rosterProblems";

const words = phrasebook({
  title: ["Roster", "Список участников"],
  lead: [
    "A spreadsheet (xlsx or CSV) with names, and ratings if you have them. You see it before anything is added.",
    "Таблица (xlsx или CSV) с именами и, если есть, рейтингами. Сначала вы увидите, что получилось.",
  ],
  file: ["Choose a file", "Выбрать файл"],
  paste: ["Or paste the names, one a line", "Или вставьте имена, по одному в строке"],
  preview: ["Preview", "Проверить"],
  line: ["Line", "Строка"],
  read: ["What was read", "Что прочитано"],
  mend: ["Nothing has been added. Mend these, and try again:", "Никто не добавлен. Исправьте и попробуйте снова:"],
  skipped: [(n: number) => `Lines passed over: ${n}`, (n: number) => `Пропущено строк: ${n}`],
  add: [
    (n: number) => `Add ${counted(n, "player", "players")}`,
    (n: number) => `Добавить ${counted(n, "игрока", "игроков", "игроков")}`,
  ],
  added: [(n: number) => `Players added: ${n}.`, (n: number) => `Добавлено игроков: ${n}.`],
});

const LARGEST = 2 * 1024 * 1024;

export function RosterImport({ tournament }: { tournament: LiveTournament }) {
  const { attempt, busy, error } = useAttempt();
  const [text, setText] = useState("");
  const [read, setRead] = useState<{ body: Blob; roster: Roster }>();
  const [added, setAdded] = useState(0);

  const preview = (source: Blob) =>
    attempt(async () => {
      setRead(undefined);
      setAdded(0);
      if (source.size > LARGEST) throw new Problem({ code: "large_roster" });
      // A copy, so that what is imported is what was previewed even if the file is saved again.
      const body = new Blob([await source.arrayBuffer()]);
      setRead({ body, roster: await request<Roster>("POST", `tournaments/${tournament.id}/roster/preview`, body) });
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
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      <p class="faint">{words.lead}</p>
      <div class="row">
        <FileButton label={words.file} accept=".csv,.tsv,.txt,.xlsx" onChoose={preview} />
      </div>
      <label class="field">
        {words.paste}
        <textarea rows={5} value={text} onInput={(typed) => type(typed.currentTarget.value)} />
      </label>
      {text.trim() !== "" && !read && (
        <div class="row">
          <button type="button" class="button primary" aria-disabled={busy} onClick={() => preview(new Blob([text]))}>
            {words.preview}
          </button>
        </div>
      )}
      <ErrorMessage error={error} />
      {read && <Preview roster={read.roster} />}
      {read?.roster.doubts.length === 0 && (
        <div class="row">
          <ActionButton label={words.add(read.roster.rows.length)} tone="primary" run={add} />
        </div>
      )}
      <p role="status">{added > 0 && words.added(added)}</p>
    </section>
  );
}

function Preview({ roster }: { roster: Roster }) {
  const list = (doubts: Doubt[]) => (
    <ul class="doubts">
      {doubts.map((doubt, index) => (
        <li key={index}>
          {doubt.line !== null && <b>{`${words.line} ${doubt.line}: `}</b>}
          {explainRosterProblem(doubt)}
        </li>
      ))}
    </ul>
  );
  const from = (column: "name" | "rating") =>
    roster.columns[column]?.some((header) => header !== names[column]) ? (
      <span class="faint"> ← {roster.columns[column].join(" + ")}</span>
    ) : null;
  return (
    <>
      {roster.doubts.length > 0 && (
        <div class="refusal" role="alert">
          {words.mend}
          {list(roster.doubts)}
        </div>
      )}
      {roster.rows.length > 0 && (
        <div class="preview">
          <HorizontalScroll label={words.read}>
            <table class="sheet">
              <thead>
                <tr>
                  <th>{words.line}</th>
                  <th class="name">
                    {names.name}
                    {from("name")}
                  </th>
                  <th>
                    {names.rating}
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
          <summary>{words.skipped(roster.skipped.length)}</summary>
          {list(roster.skipped)}
        </details>
      )}
    </>
  );
}
