import type { Tournament } from "../../../api";
import { CopyLink, DownloadLink } from "../../../components";
import { t } from "../../../i18n";
import { clockName, dateOf, titleOf } from "../../../i18n/format";
import { formatScore } from "../format";
import { StepDown } from "../StaffRole";
import { formatAmount, type SettingName, settingsOf, UNPLAYED } from "../settings/settings";
import { traits } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { PairingMethod } from "./PairingMethod";

type Fact = string | number | false | null | undefined;

export function About({ tournament }: { tournament: LiveTournament }) {
  const whether = (so: boolean) => t(so ? "tournament.yes" : "tournament.no");
  // A line with nothing to say is left out.
  const special: Partial<Record<SettingName, Fact>> = {
    rounds: false,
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
  const settings: [string, Fact][] = [
    [t("settings.label.clock"), clockName(tournament.clock)],
    [t("settings.label.rounds"), tournament.planned_rounds],
    [t("common.rated"), whether(tournament.rated && !tournament.in_person)],
    ...settingsOf(tournament).map((name): [string, Fact] => [t(`settings.label.${name}`), shown(name)]),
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
        <p>
          <b>{t(`settings.choice.${tournament.format}`)}.</b> {t(`tournament.formatNote.${tournament.format}`)}
        </p>
        {facts(settings)}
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
      </section>
    </div>
  );
}

export function Exports({ tournament }: { tournament: Tournament }) {
  const trf = tournament.scoring.places.length === 1 && traits(tournament).plays_every_round;
  return tournament.status === "entry" ? null : (
    <div class="row unprinted">
      <span>{t("tournament.downloadResults")}:</span>
      {["csv", "json", ...(trf ? ["trf"] : [])].map((kind) => (
        <DownloadLink
          label={kind.toUpperCase()}
          icon="download"
          key={kind}
          route={`tournaments/${tournament.id}/export.${kind}`}
        />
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
