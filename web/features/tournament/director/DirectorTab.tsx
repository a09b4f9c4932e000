import { useRef } from "preact/hooks";
import { randomText } from "../../../api/request";
import { Deed } from "../../../components/ActionButton";
import { CopyLink } from "../../../components/CopyLink";
import { type Fields, Form } from "../../../components/forms";
import { phrasebook } from "../../../i18n";
import { words as common } from "../../../i18n/format";
import { go } from "../../../router";
import { names } from "../format";
import { TermsForm } from "../settings/SettingsForm";
import { directs, isLive } from "../shapes";
import { Exports } from "../tabs/About";
import type { Followed } from "../useTournament";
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

export function Desk({ event }: { event: Followed }) {
  const closed = event.status === "final" || event.status === "cancelled";
  const director = directs(event);
  return (
    <div class="columns desk">
      {director && !closed && (
        <div class="stack">
          {event.open_to_entry && <RosterImport event={event} />}
          <Staff event={event} />
        </div>
      )}
      <div class="stack">
        {director && <Controls event={event} closed={closed} />}
        {!closed && <Announce event={event} />}
      </div>
    </div>
  );
}

function Controls({ event, closed }: { event: Followed; closed: boolean }) {
  const open = event.entry === "open" && event.open_to_entry;
  const running = event.status === "running";
  return (
    <section class="card stack" aria-label={words.running}>
      <h2>{words.running}</h2>
      <CopyLink label={open ? words.share : words.watch} to={`/t/${event.id}`} />
      {isLive(event) && (
        <div class="row">
          <a class="button" href={`/t/${event.id}/settings`}>
            {words.settings}
          </a>
          <a class="button" href={`/t/${event.id}/links`}>
            {words.links}
          </a>
          {open && !event.you?.entrant && <Deed label={words.play} run={() => event.send("entrants", {})} />}
          {running && !event.paused && <Deed label={words.pause} run={() => event.send("pause")} />}
        </div>
      )}
      <Exports event={event} />
      {!closed && (
        <div class="row">
          {running && (
            <Deed label={words.finish} tone="danger" warning={words.noMore} run={() => event.send("finish")} />
          )}
          <Deed
            label={words.cancel}
            tone="danger"
            warning={words.noWinner}
            needsReason
            run={(fields) => event.send("cancel", fields)}
          />
        </div>
      )}
    </section>
  );
}

function Announce({ event }: { event: Followed }) {
  // Sending again after a lost answer must not say it twice.
  const key = useRef(randomText());
  async function announce({ text = "" }: Fields, form: HTMLFormElement) {
    if (!text.trim()) return;
    await event.send("announcements", { text: text.trim(), key: key.current });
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

export function Settings({ event }: { event: Followed }) {
  const desk = `/t/${event.id}/desk`;
  async function amend(changes: object) {
    if (Object.keys(changes).length) await event.send("", changes, "PATCH");
    go(desk);
  }
  return (
    <section class="card stack terms">
      <div class="row spread">
        <h2>{words.settings}</h2>
        <a href={desk}>{common.cancel}</a>
      </div>
      <TermsForm event={event} submit={names.save} onSubmit={amend} />
    </section>
  );
}
