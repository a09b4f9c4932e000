import { Fragment } from "preact";
import type { Tournament } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import { CopyLink, DownloadLink } from "../../../components";
import { t } from "../../../i18n";
import { clockName, dateOf, titleOf } from "../../../i18n/format";
import { HostFingerprint } from "../../verification/HostFingerprint";
import { formatScore } from "../format";
import { registrationFacts } from "../registration/words";
import { StepDown } from "../StaffRole";
import { formatAmount, type SettingName, settingsOf, UNPLAYED } from "../settings/settings";
import { presentStage, stageCount, stageNumbers, stageTraits } from "../stages/progress";
import { allStages } from "../stages/terms";
import { stageName } from "../stages/words";
import { playsDuels, traits } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { PairingMethod } from "./PairingMethod";

type Fact = string | number | false | null | undefined;

const whether = (so: boolean) => t(so ? "tournament.yes" : "tournament.no");

/** With their labels. */
function factsOf(tournament: Tournament, wanted: (name: SettingName) => boolean): [string, Fact][] {
  // A line with nothing to say is left out.
  const special: Partial<Record<SettingName, Fact>> = {
    ...registrationFacts(tournament),
    groups: tournament.groups > 1 && tournament.groups,
    final_best_of: tournament.final_best_of,
    third_place: tournament.third_place && t("tournament.yes"),
    teams: tournament.teams === "apart" && t("settings.choice.apart"),
    team_best: (tournament.has_teams || tournament.team_best) && formatAmount("team_best", tournament.team_best),
    private: false,
    rated: false,
    in_person: tournament.in_person && t("tournament.yes"),
    seating: !tournament.in_person && formatAmount("seating", tournament.seating),
    starts_at: tournament.starts_at && dateOf(tournament.starts_at),
    entry: t(tournament.entry === "open" ? "settings.choice.open" : "tournament.byPersonalLink"),
    rest: tournament.pacing === "automatic" && formatAmount("rest", tournament.rest),
    spectator_delay: tournament.spectator_delay && formatAmount("spectator_delay", tournament.spectator_delay),
    commentary: tournament.commentary && t("tournament.yes"),
  };
  function shown(name: SettingName): Fact {
    const value = tournament[name];
    if (name in special || value === null) return special[name];
    if (typeof value === "string") return t(`settings.choice.${value}`);
    return typeof value === "boolean" ? whether(value) : formatAmount(name, value);
  }
  return settingsOf(tournament)
    .filter(wanted)
    .map((name) => [t(`settings.label.${name}`), shown(name)]);
}

export function About({ tournament }: { tournament: LiveTournament }) {
  const stages = allStages(tournament);
  const ofStage = (name: SettingName) => SETTINGS[name].per_stage;
  const settings: [string, Fact][] = [
    [t("common.rated"), whether(tournament.rated && !stages.every((stage) => stage.in_person))],
    ...factsOf(tournament, (name) => !ofStage(name)),
  ];
  const playOf = (stage: Tournament, at: number): typeof settings => [
    [t("stages.advance", { number: at }), tournament.stages[at - 1]?.advance],
    [t("settings.label.clock"), clockName(stage.clock)],
    [t("settings.label.rounds"), stages.length === 1 && traits(stage).all_play_all && tournament.planned_rounds],
    ...factsOf(stage, ofStage),
  ];
  const scoring: typeof settings = [
    ...tournament.scoring.places.map((row): [string, string] => [
      t("settings.placesAtTable", { count: row.length }),
      row.map(formatScore).join(" – "),
    ]),
    ...UNPLAYED.map((kind): [string, string] => [t(`settings.label.${kind}`), formatScore(tournament.scoring[kind])]),
  ];
  const facts = (lines: typeof settings) => (
    <dl class="facts">
      {lines
        .filter(([, value]) => value)
        .map(([label, value], index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
  return (
    <div class="columns">
      <section class="card stack">
        <h2>{t("settings.title")}</h2>
        {stages.map((stage, at) => (
          <Fragment key={at}>
            <p>
              <b>{stageName(tournament, at + 1) || t(`settings.choice.${stage.format}`)}.</b>{" "}
              {t(`tournament.formatNote.${stage.format}`)}
            </p>
            {facts([...playOf(stage, at), ...(stages.length > 1 ? [] : settings)])}
          </Fragment>
        ))}
        {stages.length > 1 && (
          <>
            <b>{t("stages.whole")}</b>
            {facts(settings)}
          </>
        )}
        <a href={`/rules/${tournament.game}`}>
          {t("common.rules")}: {titleOf(tournament.game)}
        </a>
      </section>
      <section class="card stack">
        <h2>{t("settings.label.scoring")}</h2>
        {facts(scoring)}
        <p class="faint">{t("tournament.sharedPlacesNote")}</p>
        <h2>{t("common.staff")}</h2>
        {facts(tournament.staff.map((member) => [t(`tournament.role.${member.role}`), member.accepted && member.name]))}
        <StepDown tournament={tournament} />
        <CopyLink label={t("tournament.linkToThisTournament")} to={`/t/${tournament.id}`} />
        <Exports tournament={tournament} />
        <PairingMethod tournament={tournament} />
        <HostFingerprint />
      </section>
    </div>
  );
}

export function Exports({ tournament }: { tournament: Tournament }) {
  const files = ["csv", "json"].map((kind) => ({ label: kind.toUpperCase(), path: `export.${kind}` }));
  // A TRF knows one system of duels, so each stage that is played in one has its own.
  for (const number of stageNumbers(presentStage(tournament))) {
    if (!playsDuels(tournament, number) || !stageTraits(tournament, number).plays_every_round) continue;
    const staged = { label: t("stages.trf", { number }), path: `export.trf?stage=${number}` };
    files.push(stageCount(tournament) > 1 ? staged : { label: "TRF", path: "export.trf" });
  }
  return tournament.status === "entry" ? null : (
    <div class="row unprinted">
      <span>{t("tournament.downloadResults")}:</span>
      {files.map(({ label, path }) => (
        <DownloadLink label={label} icon="download" key={path} route={`tournaments/${tournament.id}/${path}`} />
      ))}
      {(tournament.status === "finished" || tournament.status === "final") && (
        <div class="row record-download">
          <DownloadLink
            label={t("tournament.downloadRecord")}
            icon="download"
            route={`tournaments/${tournament.id}/bundle`}
          />
          <p class="faint">
            {t("tournament.recordNote")} <code>fairtable verify {tournament.file_name}.jsonl</code>
          </p>
        </div>
      )}
    </div>
  );
}
