import type { Tournament } from "../../../api";
import { CopyLink, LinkButton } from "../../../components";
import { t } from "../../../i18n";
import { clockName, dateOf, titleOf } from "../../../i18n/format";
import { formatDuration, formatScore } from "../format";
import { UNPLAYED } from "../settings/defaults";
import { isKnockout } from "../tournament";

export function About({ tournament }: { tournament: Tournament }) {
  const [swiss, arena] = [tournament.format === "swiss", tournament.format === "arena"];
  const whether = (so: boolean) => t(so ? "tournament.yes" : "tournament.no");
  const settings: [string, string | number | false | null][] = [
    [t("settings.label.clock"), clockName(tournament.clock)],
    [t("settings.label.rounds"), tournament.planned_rounds],
    [t("settings.label.cycles"), tournament.format === "round_robin" && tournament.cycles],
    [t("settings.label.best_of"), isKnockout(tournament) && tournament.best_of],
    [t("settings.label.duration"), arena && formatDuration(tournament.duration)],
    [t("settings.label.starts_at"), tournament.starts_at && dateOf(tournament.starts_at)],
    [t("common.rated"), whether(tournament.rated)],
    [
      t("settings.label.entry"),
      tournament.entry === "open" ? t("settings.label.open") : t("tournament.byPersonalLink"),
    ],
    [t("settings.label.check_in"), whether(tournament.check_in)],
    [t("settings.label.late_entry"), (swiss || arena) && whether(tournament.late_entry)],
    [t("settings.label.byes"), swiss && `${tournament.byes}`],
    [t("settings.label.pacing"), !arena && t(`settings.label.${tournament.pacing}`)],
    [t("settings.label.rest"), tournament.pacing === "automatic" && formatDuration(tournament.rest)],
    [t("settings.label.seating"), formatDuration(tournament.seating)],
    [t("settings.label.spectator_delay"), tournament.spectator_delay && formatDuration(tournament.spectator_delay)],
    [t("settings.label.bots"), whether(tournament.bots)],
    [t("settings.label.commentary"), tournament.commentary && t("tournament.yes")],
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
          <b>{t(`tournament.format.${tournament.format}`)}.</b> {t(`tournament.formatNote.${tournament.format}`)}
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
        {facts(tournament.staff.map((member) => [t(`tournament.role.${member.role}`), member.name]))}
        <CopyLink label={t("tournament.linkToThisTournament")} to={`/t/${tournament.id}`} />
        <Exports tournament={tournament} />
      </section>
    </div>
  );
}

export function Exports({ tournament }: { tournament: Tournament }) {
  const trf = tournament.game === "boop" && (tournament.format === "swiss" || tournament.format === "round_robin");
  return tournament.status === "entry" ? null : (
    <div class="row unprinted">
      <span>{t("tournament.downloadResults")}:</span>
      {["csv", "json", ...(trf ? ["trf"] : [])].map((kind) => (
        <LinkButton
          label={kind.toUpperCase()}
          icon="download"
          key={kind}
          download
          href={`/api/v1/tournaments/${tournament.id}/export.${kind}`}
        />
      ))}
      {(tournament.status === "finished" || tournament.status === "final") && (
        <div class="row record-download">
          <LinkButton
            label={t("tournament.downloadRecord")}
            icon="download"
            download
            href={`/api/v1/tournaments/${tournament.id}/bundle`}
          />
          <p class="faint">
            {t("tournament.recordNote")} <code>fairtable verify {tournament.id}.jsonl</code>
          </p>
        </div>
      )}
    </div>
  );
}
