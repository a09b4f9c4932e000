import { useEffect, useState } from "preact/hooks";
import { me } from "../../api";
import { Alert, Button, Field, Select } from "../../components";
import { t } from "../../i18n";
import { gameChoices } from "../../i18n/format";
import type { Search } from "./search";

const EVERYTHING: Search = {
  player: "",
  player_id: "",
  game: "",
  tournament: "",
  tournament_id: "",
  result: "",
  since: "",
  until: "",
};

/** People paste the address of a page more readily than the id in it. */
const idIn = (text: string, kind: string): string => new RegExp(`/${kind}/([\\w-]+)`).exec(text)?.[1] ?? text.trim();

function faultOf({ player, result, since, until }: Search): string {
  if (!player.trim() && (result === "won" || result === "lost")) return t("archive.needsPlayer");
  return since && until && until < since ? t("archive.datesReversed") : "";
}

export function SearchForm({ search, onSearch }: { search: Search; onSearch(search: Search): void }) {
  const [draft, setDraft] = useState(search);
  const [fault, setFault] = useState("");
  const reader = me.use();
  useEffect(() => setDraft(search), [JSON.stringify(search)]);

  function send(wanted: Search) {
    setDraft(wanted);
    setFault(faultOf(wanted));
    if (faultOf(wanted)) return;
    onSearch({ ...wanted, player: idIn(wanted.player, "p"), tournament: idIn(wanted.tournament, "t") });
  }
  function submit(event: Event) {
    event.preventDefault();
    send(draft);
  }
  const typed = (name: keyof Search) => ({
    value: draft[name],
    onInput: (event: { currentTarget: HTMLInputElement }) =>
      setDraft({ ...draft, [name]: event.currentTarget.value, ...(`${name}_id` in draft && { [`${name}_id`]: "" }) }),
  });
  const chosen = (name: keyof Search, choices: [string, string][]) => ({
    options: [["", t("archive.any")] as [string, string], ...choices],
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  });
  const results: [string, string][] = [
    ["won", t("archive.playerWon")],
    ["lost", t("archive.playerLost")],
    ["decisive", t("archive.somebodyWon")],
    ["drawn", t("result.draw")],
    ["annulled", t("result.none")],
  ];

  return (
    <form class="card stack" noValidate onSubmit={submit} aria-label={t("archive.search")}>
      <div class="columns archive-filters">
        <Field label={t("common.player")} note={t("archive.playerHint")} autocapitalize="none" {...typed("player")} />
        <Field
          label={t("common.tournament")}
          note={t("archive.tournamentHint")}
          autocapitalize="none"
          {...typed("tournament")}
        />
        <Select label={t("settings.label.game")} {...chosen("game", gameChoices(search.game))} />
        <Select label={t("common.result")} {...chosen("result", results)} />
        <Field label={t("archive.since")} type="date" {...typed("since")} />
        <Field label={t("archive.until")} type="date" {...typed("until")} />
      </div>
      {fault && <Alert>{fault}</Alert>}
      <div class="row">
        <button type="submit" class="button primary">
          {t("archive.search")}
        </button>
        {reader && (
          <Button
            label={t("archive.myGames")}
            onClick={() => send({ ...draft, player: reader.name, player_id: reader.id })}
          />
        )}
        <Button label={t("archive.clear")} tone="quiet" onClick={() => send(EVERYTHING)} />
      </div>
    </form>
  );
}
