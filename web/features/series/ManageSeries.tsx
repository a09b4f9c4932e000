import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem, type Season, type Tournaments, useQuery } from "../../api";
import { ActionButton, Card, ErrorMessage, Field, type Fields, Form, Select, useAttempt } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { timeName } from "../tournament/dates/times";
import { type LiveSeries, seasonName } from "./series";
import { checked, roundedDown, WeeklyFields, weeklyAt } from "./WeeklyFields";

type Props = { series: LiveSeries };

export function ManageSeries({ series }: Props) {
  return (
    <div class="columns">
      <div class="stack">
        <Schedule series={series} />
        <Evenings series={series} />
      </div>
      <div class="stack">
        <Seasons series={series} />
        <Naming series={series} />
      </div>
    </div>
  );
}

/** A form that says when it has been saved, since it looks the same afterwards. */
function SavingForm(props: { submit: string; onSubmit(fields: Fields): Promise<void>; children: ComponentChildren }) {
  const [saved, setSaved] = useState(false);
  return (
    <div onInput={() => setSaved(false)}>
      <Form submit={props.submit} onSubmit={(fields) => props.onSubmit(fields).then(() => setSaved(true))}>
        {props.children}
      </Form>
      <p class="faint" role="status">
        {saved && t("series.saved")}
      </p>
    </div>
  );
}

function Schedule({ series }: Props) {
  const source = series.evenings.find(({ id }) => id === series.copied_from) ?? series.evenings.at(-1);
  const [weekly, setWeekly] = useState(series.weekly ?? weeklyAt(roundedDown(source?.at ?? Date.now())));
  return (
    <Card title={t("series.everyWeek")}>
      <SavingForm
        submit={t(series.weekly ? "series.changeTime" : "series.startWeekly")}
        onSubmit={async () => series.send("PUT", "weekly", checked(weekly))}
      >
        <WeeklyFields value={weekly} onChange={setWeekly} />
        <p class="faint">{t(series.weekly ? "series.changeTimeNote" : "series.weeklyNote")}</p>
      </SavingForm>
      {source && (
        <p>
          {t("series.copiedFrom")}{" "}
          <a href={`/t/${source.id}/desk`}>
            <bdi>{dotted(source.at && dateOf(source.at, false), source.name)}</bdi>
          </a>
        </p>
      )}
      <ul class="evenings">
        {series.weeks.map((week) => (
          <li key={week.date}>
            <span>
              {timeName(week.starts_at)}
              {week.skipped && <span class="faint">{t("series.skipped")}</span>}
            </span>
            <ActionButton
              label={t(week.skipped ? "series.undo" : "series.skip")}
              warning={week.made && t("series.skipWarning")}
              run={() => series.send(week.skipped ? "DELETE" : "PUT", `skips/${week.date}`)}
            />
          </li>
        ))}
      </ul>
      {series.weekly && (
        <div class="row">
          <ActionButton
            label={t("series.stop")}
            tone="danger"
            warning={t("series.stopWarning")}
            run={() => series.send("DELETE", "weekly")}
          />
        </div>
      )}
    </Card>
  );
}

const seasonChoices = ({ seasons }: LiveSeries) =>
  seasons.map((season): [number, string] => [season.number, seasonName(season)]);

function Seasons({ series }: Props) {
  const count = series.seasons.length;
  const [chosen, setChosen] = useState(0);
  const season = (series.seasons[chosen - 1] ?? series.seasons[count - 1]) as Season;
  async function save({ name = "", points = "", best = "", length = "" }: Fields) {
    const figures = points.split(/[\s,;]+/).filter(Boolean);
    if (!figures.length || ![...figures, best.trim(), length.trim()].every((figure) => /^\d{0,4}$/.test(figure)))
      throw new Problem({ code: "bad_season_figures" });
    const rules = { name, points: figures.map(Number), best: Number(best), length: Number(length) };
    await series.send("PUT", `seasons/${season.number}`, rules);
  }
  return (
    <Card title={t("series.season")}>
      {count > 1 && (
        <Select
          label={t("series.season")}
          quiet
          options={seasonChoices(series)}
          value={season.number}
          onChange={setChosen}
        />
      )}
      <SavingForm key={season.number} submit={t("tournament.save")} onSubmit={save}>
        <Field
          label={t("series.seasonName")}
          name="name"
          maxLength={64}
          placeholder={t("series.seasonNumber", season)}
          defaultValue={season.name ?? ""}
        />
        <Field
          label={t("series.pointsByPlace")}
          note={t("series.pointsNote")}
          name="points"
          defaultValue={season.points.join(", ")}
        />
        {(["best", "length"] as const).map((name) => (
          <Field
            key={name}
            label={t(`series.label.${name}`)}
            note={t(`series.note.${name}`)}
            name={name}
            inputMode="numeric"
            defaultValue={`${season[name] || ""}`}
          />
        ))}
      </SavingForm>
      <div class="row" key={count}>
        <ActionButton
          label={t("series.endSeason")}
          warning={t("series.endSeasonWarning")}
          run={() => series.send("PUT", `seasons/${count + 1}`).then(() => setChosen(0))}
        />
        {count > 1 && (
          <ActionButton
            label={t("series.undoSeason", { number: count })}
            warning={t("series.undoSeasonWarning")}
            run={() => series.send("DELETE", `seasons/${count}`)}
          />
        )}
      </div>
    </Card>
  );
}

function Evenings({ series }: Props) {
  const own = useQuery<Tournaments>("me/tournaments").answer?.tournaments ?? [];
  const others = own.filter(({ id }) => !series.evenings.some((evening) => evening.id === id));
  const [added, setAdded] = useState("");
  const { attempt, error } = useAttempt();
  async function add() {
    if (!added) throw new Problem({ code: "no_tournament_chosen" });
    await series.send("PUT", `evenings/${added}`);
    setAdded("");
  }
  return (
    <Card title={t("series.evenings")}>
      <ErrorMessage error={error} />
      <ul class="evenings">
        {[...series.evenings].reverse().map(({ id, name, at, season, status }) => (
          <li key={id}>
            <span>
              <a href={`/t/${id}`}>
                <bdi>{dotted(at && dateOf(at, false), name)}</bdi>
              </a>
              <span class="faint">{t(`tournament.status.${status}`)}</span>
            </span>
            {series.seasons.length > 1 && (
              <Select
                label={t("series.season")}
                quiet
                options={seasonChoices(series)}
                value={season}
                onChange={(chosen) => attempt(() => series.send("PUT", `evenings/${id}`, { season: chosen }))}
              />
            )}
            <ActionButton
              label={t("series.takeOut")}
              warning={t("series.takeOutWarning")}
              run={() => series.send("DELETE", `evenings/${id}`)}
            />
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <Form submit={t("series.add")} onSubmit={add}>
          <Select
            label={t("series.addTournament")}
            options={[
              ["", "—"],
              ...others.map(({ id, name, starts_at, created_at }): [string, string] => [
                id,
                dotted(dateOf(starts_at ?? created_at, false), name),
              ]),
            ]}
            value={added}
            onChange={setAdded}
          />
        </Form>
      )}
    </Card>
  );
}

function Naming({ series }: Props) {
  return (
    <Card title={t("series.series")}>
      <SavingForm submit={t("series.rename")} onSubmit={({ name }) => series.send("PATCH", "", { name })}>
        <Field label={t("series.name")} name="name" maxLength={64} defaultValue={series.name} />
      </SavingForm>
      {series.private && (
        <div class="row">
          <ActionButton
            label={t("series.makePublic")}
            warning={t("series.makePublicWarning")}
            run={() => series.send("PATCH", "", { private: false })}
          />
        </div>
      )}
    </Card>
  );
}
