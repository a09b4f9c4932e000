import { useState } from "preact/hooks";
import { request, type Site, type SiteChanges, site, useQuery } from "../../api";
import { LONGEST_SITE_TEXTS } from "../../api/tournaments.generated";
import { ActionButton, Badge, Card, Field, Form, LoadingOrError, LongTextField } from "../../components";
import { t } from "../../i18n";
import { createStore } from "../../store";
import { Invitations } from "./Invitations";

type Texts = Partial<Record<"name" | "contact" | "privacy", string>>;
type Change = (changes: SiteChanges) => Promise<void>;

/** Only what was typed is sent, so another admin's changes stay. It outlasts a look at another tab. */
const draft = createStore<Texts>({});

export function SettingsTab() {
  const { answer, error } = useQuery<Site>("site");
  const [changed, setChanged] = useState<Site>();
  const current = changed ?? answer;
  async function change(changes: SiteChanges) {
    const next = await request<Site>("PATCH", "site", changes);
    setChanged(next);
    site.set(next);
  }
  if (!current) return <LoadingOrError error={error} />;
  return (
    <>
      <TextsForm saved={{ name: current.name ?? "", ...current.texts }} change={change} />
      <Card title={t("admin.access.title")}>
        <Access who="guests" open={current.guests_open} change={change} />
        <Access who="signups" open={current.signups_open} change={change} />
        {!current.guests_open && current.signups_open && <p class="faint">{t("admin.access.stillSignUp")}</p>}
      </Card>
      <Invitations needed={!current.signups_open} />
    </>
  );
}

function TextsForm({ saved, change }: { saved: Required<Texts>; change: Change }) {
  const typed = draft.use();
  const [outcome, setOutcome] = useState<{ words: string; undo?: Texts }>();
  const texts = { ...saved, ...typed };
  const unsaved = Object.keys(typed).length > 0;
  async function save() {
    if (!unsaved) return;
    await change(typed);
    // What was typed while the answer was on its way is still to be saved.
    if (draft.get() === typed) draft.set({});
    const undo = Object.fromEntries(Object.entries(saved).filter(([part]) => part in typed));
    setOutcome({ words: t("admin.texts.saved"), undo });
  }
  const undo = !unsaved && outcome?.undo;
  return (
    <Card title={t("admin.texts.title")}>
      <Form
        submit={t("admin.texts.save")}
        onSubmit={save}
        {...(unsaved && { onCancel: () => draft.set({}), cancelLabel: t("admin.texts.discard") })}
      >
        <Field
          label={t("admin.texts.name")}
          note={t("admin.texts.nameNote")}
          autocomplete="off"
          maxLength={64}
          value={texts.name}
          onInput={(input) => draft.set({ ...typed, name: input.currentTarget.value })}
        />
        {(["contact", "privacy"] as const).map((part) => (
          <LongTextField
            key={part}
            label={t(`admin.texts.${part}`)}
            note={t(`admin.texts.${part}Note`)}
            rows={part === "contact" ? 2 : 8}
            most={LONGEST_SITE_TEXTS[part]}
            text={texts[part]}
            onInput={(text) => draft.set({ ...typed, [part]: text })}
          />
        ))}
      </Form>
      <div class="row">
        <p role="status">{unsaved ? t("admin.texts.unsaved") : outcome?.words}</p>
        {undo && (
          <ActionButton
            label={t("admin.texts.undo")}
            run={() => change(undo).then(() => setOutcome({ words: t("admin.texts.undone") }))}
          />
        )}
      </div>
    </Card>
  );
}

function Access({ who, open, change }: { who: "guests" | "signups"; open: boolean; change: Change }) {
  const [state, action] = open ? (["open", "close"] as const) : (["closed", "reopen"] as const);
  return (
    <div class="row admin-switch">
      <div>
        <strong>{t(`admin.access.${who}`)}</strong>{" "}
        <Badge status={open ? "running" : "waiting"} label={t(`admin.access.${state}`)} />
        <p class="faint">{t(`admin.access.${who}.${state}`)}</p>
      </div>
      <ActionButton
        label={t(`admin.access.${who}.${action}`)}
        warning={t(`admin.access.${who}.${action}Warning`)}
        run={() => change({ [`${who}_open`]: !open })}
      />
    </div>
  );
}
