// A director's changes to teams and categories.

import { useId, useState } from "preact/hooks";
import type { Entrant } from "../../../api";
import { Button, Dialog, Field, type Fields, Form, Select } from "../../../components";
import { t } from "../../../i18n";
import { stageTraits } from "../stages/progress";
import type { LiveTournament } from "../useTournament";
import { type Kind, namesInUse } from "./names";

const KINDS = ["team", "category"] as const;

export function EditTeam(props: { tournament: LiveTournament; entrant: Entrant; all: Entrant[]; onSaved(): void }) {
  const { tournament, entrant } = props;
  const id = useId();
  async function save(typed: Fields) {
    const changed = KINDS.filter((kind) => typed[kind] !== (entrant[kind] ?? "")).map((kind) => [kind, typed[kind]]);
    const details = { name: entrant.name, rating: entrant.rating, ...Object.fromEntries(changed) };
    await tournament.send(`entrants/${entrant.number}`, details, "PUT");
    props.onSaved();
  }
  const teamNote = stageTraits(tournament).open_field ? "teams.appliesFromNow" : "teams.scheduleStays";
  const notes = {
    team: tournament.round > 0 && { note: t(tournament.teams === "apart" ? teamNote : "teams.pointsMove") },
    category: { note: t("teams.severalCategories") },
  };
  return (
    <details>
      <summary>{t("teams.teamAndCategory")}</summary>
      <Form submit={t("teams.saveTeam")} onSubmit={save}>
        {KINDS.map((kind) => (
          <div key={kind}>
            <Field
              label={t(`teams.${kind}`)}
              name={kind}
              defaultValue={entrant[kind] ?? ""}
              maxLength={64}
              list={`${id}-${kind}`}
              {...notes[kind]}
            />
            <datalist id={`${id}-${kind}`}>
              {namesInUse(props.all, kind).map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </div>
        ))}
      </Form>
    </details>
  );
}

export function RenameButtons({ tournament, all }: { tournament: LiveTournament; all: Entrant[] }) {
  const [kind, setKind] = useState<Kind>();
  return (
    <>
      {KINDS.filter((one) => all.some((entrant) => entrant[one])).map((one) => (
        <Button key={one} label={t(`teams.rename.${one}`)} tone="unprinted" onClick={() => setKind(one)} />
      ))}
      {kind && <Rename {...{ tournament, kind }} names={namesInUse(all, kind)} onClose={() => setKind(undefined)} />}
    </>
  );
}

function Rename(props: { tournament: LiveTournament; kind: Kind; names: string[]; onClose(): void }) {
  const { kind, names, onClose } = props;
  const [old, setOld] = useState(names[0] ?? "");
  const [typed, setTyped] = useState(old);
  const keyOf = (name: string) => name.replace(/\s/g, "").toLowerCase();
  const other = names.find((name) => name !== old && keyOf(name) === keyOf(typed));
  const act = other ? "join" : typed.trim() ? "rename" : "remove";
  function choose(name: string) {
    setOld(name);
    setTyped(name);
  }
  async function rename() {
    await props.tournament.send(`${kind === "team" ? "teams" : "categories"}/rename`, { old, new: typed });
    onClose();
  }
  return (
    <Dialog title={t(`teams.rename.${kind}`)} onClose={onClose}>
      <Form submit={t(`teams.act.${act}`)} onSubmit={rename} onCancel={onClose}>
        <Select label={t(`teams.${kind}`)} options={names.map((name) => [name, name])} value={old} onChange={choose} />
        <Field
          label={t("teams.newName")}
          value={typed}
          maxLength={64}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {act !== "rename" && (
          <p class="hint" role="status">
            {other ? t("teams.joinWarning", { old, other }) : t("teams.removeWarning", { old })}
          </p>
        )}
      </Form>
    </Dialog>
  );
}
