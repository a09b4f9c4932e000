import { useRef, useState } from "preact/hooks";
import { type ImportedRoster, Problem, type RosterPreview, request } from "../../../api";
import { ActionButton, Alert, Button, Card, ErrorMessage, FileButton, useAttempt } from "../../../components";
import { t } from "../../../i18n";
import type { LiveTournament } from "../useTournament";
import { RosterPreviewPanel } from "./RosterPreviewPanel";
import { type Choice, queryOf } from "./rosterChoice";

interface Reading {
  body: Blob;
  choice: Choice;
  roster: RosterPreview;
}

const LARGEST = 2 * 1024 * 1024;

/** The query cannot say "no column", so the server guesses again when the director has cleared the name. */
const nameless = (roster: RosterPreview): RosterPreview => ({
  ...roster,
  rows: [],
  choice: { ...roster.choice, name: [] },
  doubts: [{ line: null, reason: "which_name", params: {}, detail: "" }],
});

export function RosterImport({ tournament }: { tournament: LiveTournament }) {
  const { attempt, busy, error } = useAttempt();
  const [text, setText] = useState("");
  const [read, setRead] = useState<Reading>();
  // Ahead of the reading's own choice while its preview is on the way.
  const [choice, setChoice] = useState<Choice>({});
  const [failure, setFailure] = useState<unknown>();
  const [added, setAdded] = useState(0);
  // The files whose players were added without their addresses.
  const [unkept, setUnkept] = useState<Reading[]>([]);
  const [keptLater, setKeptLater] = useState(false);
  const latest = useRef(0);

  async function show(body: Blob, choice: Choice) {
    const turn = ++latest.current;
    setChoice(choice);
    setFailure(undefined);
    const route = `tournaments/${tournament.id}/roster/preview${queryOf(choice)}`;
    const roster = await request<RosterPreview>("POST", route, body);
    if (turn === latest.current)
      setRead({ body, choice, roster: choice.name?.length === 0 ? nameless(roster) : roster });
  }

  function forget() {
    latest.current++;
    setRead(undefined);
    setFailure(undefined);
  }

  const preview = (source: Blob) =>
    attempt(async () => {
      forget();
      setAdded(0);
      setKeptLater(false);
      if (source.size > LARGEST) throw new Problem({ code: "large_roster" });
      // A copy, so that what is imported is what was previewed even if the file is saved again.
      await show(new Blob([await source.arrayBuffer()]), {});
    });

  function choose(shown: Reading, next: Choice) {
    const turn = latest.current + 1;
    show(shown.body, next).catch((refusal) => {
      if (turn !== latest.current) return;
      setChoice(shown.choice);
      setFailure(refusal);
    });
  }

  const upload = <Answer,>(route: string, { body, choice }: Reading) =>
    request<Answer>("POST", `tournaments/${tournament.id}/${route}${queryOf(choice)}`, body);

  async function add(reading: Reading) {
    const imported = await upload<ImportedRoster>("roster", reading);
    tournament.show(imported);
    if (imported.addresses_not_kept) setUnkept([...unkept, reading]);
    setAdded(reading.roster.rows.length);
    type("");
  }

  async function keepAddresses() {
    for (const reading of unkept) await upload("roster/addresses", reading);
    setUnkept([]);
    setKeptLater(true);
  }

  function type(typed: string) {
    setText(typed);
    forget();
  }

  const free = tournament.registration.free_places;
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
      <ErrorMessage error={error ?? failure} />
      {read && <RosterPreviewPanel roster={read.roster} choice={choice} onChoose={(next) => choose(read, next)} />}
      {read && read.roster.rows.length > (free ?? Number.POSITIVE_INFINITY) && (
        <p class="hint">{t("registration.rosterWaits", { count: read.roster.rows.length - (free ?? 0) })}</p>
      )}
      {read?.choice === choice && read.roster.doubts.length === 0 && (
        <div class="row">
          <ActionButton
            label={t("roster.addPlayers", { count: read.roster.rows.length })}
            tone="primary"
            run={() => add(read)}
          />
        </div>
      )}
      <p role="status">
        {added > 0 && t("roster.playersAdded", { count: added })}
        {keptLater && ` ${t("roster.addressesKept")}`}
      </p>
      {unkept.length > 0 && (
        <>
          <Alert>{t("roster.addressesNotKept")}</Alert>
          <div class="row">
            <ActionButton label={t("roster.keepAddresses")} run={keepAddresses} />
          </div>
        </>
      )}
    </Card>
  );
}
