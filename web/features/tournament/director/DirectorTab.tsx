import { useRef } from "preact/hooks";
import { randomText } from "../../../api/request";
import { ActionButton } from "../../../components/ActionButton";
import { CopyLink } from "../../../components/CopyLink";
import { type Fields, Form } from "../../../components/forms";
import { phrasebook } from "../../../i18n";
import { words as common } from "../../../i18n/format";
import { navigate } from "../../../router";
import { names } from "../format";
import { SettingsForm } from "../settings/SettingsForm";
import { directs, isLive } from "../shapes";
import { Exports } from "../tabs/About";
import type { LiveTournament } from "../useTournament";
import { RosterImport } from "./RosterImport";
import { Staff } from "./Staff";

const words = phrasebook({
  announcements: ["Announcements", "Объявления"],
  text: ["A message for everyone", "Сообщение для всех"],
  announce: ["Announce", "Объявить"],
  running: ["The tournament", "Турнир"],
  share: ["Anyone can enter by this link", "По этой ссылке может записаться любой"],
  watch: ["Link for spectators", "Ссылка для зрителей"],
  links: ["Personal links", "Личные ссылки"],
  settings: ["Settings", "Настройки"],
  play: ["Play in it myself", "Играть самому"],
  pause: ["Pause", "Пауза"],
  finish: ["End early", "Завершить досрочно"],
  noMore: [
    "Games under way are played out, and no more will start. This cannot be undone.",
    "Начатые партии будут доиграны, новых не будет. Отменить это нельзя.",
  ],
  cancel: ["Cancel the tournament", "Отменить турнир"],
  noWinner: ["It ends with no winner. This cannot be undone.", "Турнир закончится без победителя. Вернуть его нельзя."],
});

export function DirectorTab({ tournament }: { tournament: LiveTournament }) {
  const closed = tournament.status === "final" || tournament.status === "cancelled";
  const director = directs(tournament);
  return (
    <div class="columns desk">
      {director && !closed && (
        <div class="stack">
          {tournament.open_to_entry && <RosterImport tournament={tournament} />}
          <Staff tournament={tournament} />
        </div>
      )}
      <div class="stack">
        {director && <Controls tournament={tournament} closed={closed} />}
        {!closed && <Announce tournament={tournament} />}
      </div>
    </div>
  );
}

function Controls({ tournament, closed }: { tournament: LiveTournament; closed: boolean }) {
  const open = tournament.entry === "open" && tournament.open_to_entry;
  const running = tournament.status === "running";
  return (
    <section class="card stack" aria-label={words.running}>
      <h2>{words.running}</h2>
      <CopyLink label={open ? words.share : words.watch} to={`/t/${tournament.id}`} />
      {isLive(tournament) && (
        <div class="row">
          <a class="button" href={`/t/${tournament.id}/settings`}>
            {words.settings}
          </a>
          <a class="button" href={`/t/${tournament.id}/links`}>
            {words.links}
          </a>
          {open && !tournament.you?.entrant && (
            <ActionButton label={words.play} run={() => tournament.send("entrants", {})} />
          )}
          {running && !tournament.paused && <ActionButton label={words.pause} run={() => tournament.send("pause")} />}
        </div>
      )}
      <Exports tournament={tournament} />
      {!closed && (
        <div class="row">
          {running && (
            <ActionButton
              label={words.finish}
              tone="danger"
              warning={words.noMore}
              run={() => tournament.send("finish")}
            />
          )}
          <ActionButton
            label={words.cancel}
            tone="danger"
            warning={words.noWinner}
            needsReason
            run={(fields) => tournament.send("cancel", fields)}
          />
        </div>
      )}
    </section>
  );
}

function Announce({ tournament }: { tournament: LiveTournament }) {
  // Sending again after a lost answer must not say it twice.
  const key = useRef(randomText());
  async function announce({ text = "" }: Fields, form: HTMLFormElement) {
    if (!text.trim()) return;
    await tournament.send("announcements", { text: text.trim(), key: key.current });
    key.current = randomText();
    form.reset();
  }
  return (
    <section class="card stack" aria-label={words.announcements}>
      <h2>{words.announcements}</h2>
      <Form submit={words.announce} onSubmit={announce}>
        <label class="field">
          {words.text}
          <textarea name="text" rows={2} maxLength={1000} />
        </label>
      </Form>
    </section>
  );
}

export function SettingsTab({ tournament }: { tournament: LiveTournament }) {
  const desk = `/t/${tournament.id}/desk`;
  async function amend(changes: object) {
    if (Object.keys(changes).length) await tournament.send("", changes, "PATCH");
    navigate(desk);
  }
  return (
    <section class="card stack terms">
      <div class="row spread">
        <h2>{words.settings}</h2>
        <a href={desk}>{common.cancel}</a>
      </div>
      <SettingsForm tournament={tournament} submit={names.save} onSubmit={amend} />
    </section>
  );
}
