import { useState } from "preact/hooks";
import { LoadingOrError } from "../../../components/longTables";
import { phrasebook } from "../../../i18n";
import { dateOf } from "../../../i18n/format";
import { outcomes, terms } from "../../disputes/format";
import { names, phraseFor } from "../format";
import { labels } from "../settings/defaults";
import type { Minute, Tournament } from "../shapes";
import { useEntrants, useTournamentQuery } from "../useTournament";

const words = phrasebook({
  title: ["Who did what", "Кто что сделал"],
  host: ["Automatic", "Автоматически"],
  game: ["See the game", "К партии"],
  older: ["Older", "Раньше"],
  newest: ["Newest", "К последним"],
});

const deeds = phrasebook({
  created: ["Tournament created", "Турнир создан"],
  amended: ["Settings changed", "Настройки изменены"],
  appointed: ["Appointed", "Назначение"],
  dismissed: ["Taken off the staff", "Снятие с должности"],
  entered: ["Entered", "Регистрация"],
  edited: ["Details corrected", "Данные исправлены"],
  claimed: ["Personal link opened", "Личная ссылка открыта"],
  link_renewed: ["New personal link", "Новая личная ссылка"],
  checked_in: ["Checked in", "Отметка о явке"],
  withdrew: ["Withdrawn", "Выход из турнира"],
  disqualified: ["Disqualified", "Дисквалификация"],
  reinstated: ["Reinstated", "Возвращение в турнир"],
  bye_asked: ["Bye requested", "Заявка на пропуск"],
  bye_dropped: ["Bye given up", "Пропуск отменён"],
  started: ["Tournament started", "Турнир начат"],
  paired: ["Paired", "Жеребьёвка"],
  swapped: ["Swapped", "Перестановка"],
  published: ["Published", "Публикация"],
  paused: ["Paused", "Пауза"],
  resumed: ["Resumed", "Турнир продолжен"],
  announced: ["Announcement", "Объявление"],
  ruled: ["Ruling", "Решение арбитра"],
  cut_short: ["Ended early", "Досрочное завершение"],
  signed_off: ["Standings signed off", "Итоги утверждены"],
  cancelled: ["Tournament cancelled", "Турнир отменён"],
});

const PAGE = 100;

export function TournamentLog({ tournament }: { tournament: Tournament }) {
  const [before, setBefore] = useState(0);
  const { answer, error } = useTournamentQuery<{ minutes: Minute[] }>(
    tournament,
    before ? `minutes?before=${before}` : "minutes",
  );
  const field = new Map(useEntrants(tournament).answer?.entrants.map(({ number, name }) => [number, name]));
  if (!answer) return <LoadingOrError error={error} />;
  return (
    <div class="card stack">
      <h2>{words.title}</h2>
      <ol class="minutes">
        {answer.minutes.map((minute) => (
          <li key={minute.seq}>
            <span>
              <bdi>{describeEntry(minute, field)}</bdi>{" "}
              {minute.type === "ruled" && <a href={`/m/${minute.data.match}`}>{words.game}</a>}
            </span>
            <span class="faint">
              <bdi>{minute.by?.name ?? words.host}</bdi> · {dateOf(minute.at)}
            </span>
          </li>
        ))}
      </ol>
      <div class="row unprinted">
        {before > 0 && (
          <button type="button" class="button" onClick={() => setBefore(0)}>
            {words.newest}
          </button>
        )}
        {answer.minutes.length >= PAGE && (
          <button type="button" class="button" onClick={() => setBefore(answer.minutes.at(-1)?.seq ?? 0)}>
            {words.older}
          </button>
        )}
      </div>
    </div>
  );
}

function describeEntry({ type, data }: Minute, field: Map<unknown, string>): string {
  const details = [
    data.name ?? field.get(data.entrant),
    field.get(data.first),
    field.get(data.second),
    type === "ruled" && phraseFor(outcomes, `${data.kind}`),
    data.role && phraseFor(names, `${data.role}`),
    data.round && names.round(Number(data.round)),
    data.why === "no_show" ? labels.no_show : data.why,
    data.branch && phraseFor(terms, `${data.branch}`),
    data.text,
    ...Object.keys(data.changes ?? {}).map((term) => phraseFor(labels, term) ?? term),
  ].filter(Boolean);
  return [phraseFor(deeds, type) ?? type, details.join(", ")].filter(Boolean).join(": ");
}
