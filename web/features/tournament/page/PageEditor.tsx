import { useState } from "preact/hooks";
import { type EventPage, type PageTexts, Problem, request, useQuery } from "../../../api";
import { LARGEST_PICTURE, LONGEST_TEXTS } from "../../../api/tournaments.generated";
import {
  ActionButton,
  Button,
  ErrorMessage,
  Field,
  FileButton,
  Form,
  LoadingOrError,
  useAttempt,
} from "../../../components";
import { t } from "../../../i18n";
import { dateOf } from "../../../i18n/format";
import { getPreference, setPreference } from "../../../preferences";
import { navigate } from "../../../router";
import type { LiveTournament } from "../useTournament";
import { EventPicture } from "./EventPicture";
import { PageFields } from "./PageFields";

type Part = keyof PageTexts;

/** Each text that is typed and not saved, with the one that it was typed over. */
type Draft = Partial<Record<Part, { over: string; text: string }>>;

/** The browser keeps it, so that it outlasts a reload or a phone that drops the tab. */
function useDraft(tournament: string): [Draft, (draft: Draft) => void] {
  const name = `pageDraft.${tournament}`;
  const [draft, show] = useState<Draft>(() => JSON.parse(getPreference(name) || "{}"));
  function keep(changed: Draft) {
    setPreference(name, JSON.stringify(changed));
    show(changed);
  }
  return [draft, keep];
}

export function PageEditor({ tournament }: { tournament: LiveTournament }) {
  const { answer, error } = useQuery<EventPage>(`tournaments/${tournament.id}/page`);
  return answer ? <Editor tournament={tournament} page={answer} /> : <LoadingOrError error={error} />;
}

function Editor({ tournament, page }: { tournament: LiveTournament; page: EventPage }) {
  const route = `tournaments/${tournament.id}/page`;
  const [saved, setSaved] = useState(page.texts);
  const [draft, setDraft] = useDraft(tournament.id);
  const [clashes, setClashes] = useState<Part[]>([]);
  const parts = Object.keys(draft) as Part[];
  const [resumed] = useState(parts.length > 0);
  const typed = Object.fromEntries(parts.map((part) => [part, draft[part]?.text]));
  const texts = { ...saved, ...typed };

  function leave() {
    setDraft({});
    navigate(`/t/${tournament.id}/about`);
  }

  async function save() {
    const { texts: latest, revision } = await request<EventPage>("GET", route);
    const both = parts.filter((part) => latest[part] !== draft[part]?.over && latest[part] !== texts[part]);
    if (!both.length) return request("PATCH", route, { ...typed, revision }).then(leave);
    setSaved(latest);
    setDraft(Object.fromEntries(parts.map((part) => [part, { over: latest[part], text: texts[part] }])));
    setClashes(both);
    throw new Problem({ code: "page_changed" });
  }

  function takeTheirs(part: Part) {
    const { [part]: _, ...others } = draft;
    setDraft(others);
    setClashes(clashes.filter((other) => other !== part));
  }

  const type = (part: Part, text = "") =>
    setDraft({ ...draft, [part]: { over: draft[part]?.over ?? saved[part], text } });
  return (
    <section class="card stack settings-form">
      <h2>{t("eventPage.title")}</h2>
      {page.removed_at && <p class="hint">{t("eventPage.removedByAdmin", { time: dateOf(page.removed_at) })}</p>}
      {resumed && <p class="hint">{t("eventPage.resumed")}</p>}
      <p class="faint">{t("eventPage.whoSees")}</p>
      <Form submit={t("tournament.save")} onSubmit={save} onCancel={leave}>
        <PictureFields tournament={tournament} />
        {tournament.page?.picture && (
          <Field
            label={t("eventPage.part.picture_alt")}
            note={t("eventPage.note.picture_alt")}
            maxLength={LONGEST_TEXTS.picture_alt}
            value={texts.picture_alt}
            onInput={(input) => type("picture_alt", input.currentTarget.value)}
          />
        )}
        <PageFields texts={texts} tournament={tournament} onChange={(all, part) => type(part, all[part])} />
        {clashes.map((part) => (
          <div key={part} class="hint stack their-text">
            <b>{t("eventPage.theirs", { part: t(`eventPage.part.${part}`) })}</b>
            <p dir="auto">{saved[part] || "—"}</p>
            <div class="row">
              <Button label={t("eventPage.takeTheirs")} onClick={() => takeTheirs(part)} />
            </div>
          </div>
        ))}
      </Form>
      {tournament.page && (
        <div class="row">
          <ActionButton
            label={t("eventPage.remove")}
            tone="danger"
            warning={t("eventPage.removeWarning")}
            run={() => request("DELETE", route).then(leave)}
          />
        </div>
      )}
    </section>
  );
}

function PictureFields({ tournament }: { tournament: LiveTournament }) {
  const { attempt, busy, error } = useAttempt();
  const picture = tournament.page?.picture;
  const send = (method: string, file?: File) =>
    attempt(async () => {
      if (file && file.size > LARGEST_PICTURE) throw new Problem({ code: "too_large" });
      await request(method, `tournaments/${tournament.id}/page/picture`, file);
      await tournament.send("", undefined, "GET");
    });
  return (
    <>
      <EventPicture picture={picture} />
      <div class="row">
        <FileButton
          label={t(picture ? "eventPage.replacePicture" : "eventPage.choosePicture")}
          // An iPhone turns its HEIC into one of these.
          accept="image/jpeg,image/png,image/webp,image/gif"
          onChoose={(file) => send("PUT", file)}
        />
        {picture && <Button label={t("eventPage.removePicture")} aria-disabled={busy} onClick={() => send("DELETE")} />}
      </div>
      <p class="faint" role="status">
        {busy ? t("eventPage.sendingPicture") : t("eventPage.pictureNote", { size: LARGEST_PICTURE / 2 ** 20 })}
      </p>
      <ErrorMessage error={error} />
    </>
  );
}
