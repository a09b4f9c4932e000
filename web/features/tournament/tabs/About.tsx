import { CopyLink } from "../../../components/CopyLink";
import { Icon } from "../../../components/Icon";
import { phrasebook } from "../../../i18n";
import { clockName, words as common, dateOf, titleOf } from "../../../i18n/format";
import { formatDuration, formatScore, names } from "../format";
import { formats, labels, UNPLAYED } from "../settings/defaults";
import { isKnockout, type Tournament } from "../shapes";

const words = phrasebook({
  terms: ["Regulations", "Регламент"],
  staff: ["Staff", "Судейская коллегия"],
  link: ["Link to this tournament", "Ссылка на турнир"],
  files: ["Download the results", "Скачать результаты"],
  bundle: ["Download the bundle", "Скачать архив турнира"],
  check: [
    "It holds every game, pairing and ruling. Anyone can check it, offline:",
    "В нём все партии, пары и решения. Проверить его может любой, без сети:",
  ],
  yes: ["Yes", "Да"],
  no: ["No", "Нет"],
  roster: ["By personal link", "По личной ссылке"],
  ties: ["Those who finish level split the points of their places.", "При равенстве очки за места делятся поровну."],
});

export function About({ tournament }: { tournament: Tournament }) {
  const [swiss, arena] = [tournament.format === "swiss", tournament.format === "arena"];
  const whether = (so: boolean) => (so ? words.yes : words.no);
  const settings: [string, string | number | false | null][] = [
    [labels.clock, clockName(tournament.clock)],
    [labels.rounds, tournament.planned_rounds],
    [labels.cycles, tournament.format === "round_robin" && tournament.cycles],
    [labels.best_of, isKnockout(tournament) && tournament.best_of],
    [labels.duration, arena && formatDuration(tournament.duration)],
    [labels.starts_at, tournament.starts_at && dateOf(tournament.starts_at)],
    [common.rated, whether(tournament.rated)],
    [labels.entry, tournament.entry === "open" ? labels.open : words.roster],
    [labels.check_in, whether(tournament.check_in)],
    [labels.late_entry, (swiss || arena) && whether(tournament.late_entry)],
    [labels.byes, swiss && `${tournament.byes}`],
    [labels.pacing, !arena && labels[tournament.pacing]],
    [labels.rest, tournament.pacing === "automatic" && formatDuration(tournament.rest)],
    [labels.seating, formatDuration(tournament.seating)],
    [labels.spectator_delay, tournament.spectator_delay && formatDuration(tournament.spectator_delay)],
    [labels.bots, whether(tournament.bots)],
    [labels.commentary, tournament.commentary && words.yes],
  ];
  const scoring: typeof settings = [
    ...tournament.scoring.places.map((row): [string, string] => [
      labels.table(row.length),
      row.map(formatScore).join(" – "),
    ]),
    ...UNPLAYED.map((kind): [string, string] => [labels[kind], formatScore(tournament.scoring[kind])]),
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
        <h2>{words.terms}</h2>
        <p>
          <b>{names[tournament.format]}.</b> {formats[tournament.format]}
        </p>
        {facts(settings)}
        <a href={`/rules/${tournament.game}`}>
          {common.rules}: {titleOf(tournament.game)}
        </a>
      </section>
      <section class="card stack">
        <h2>{labels.scoring}</h2>
        {facts(scoring)}
        <p class="faint">{words.ties}</p>
        <h2>{words.staff}</h2>
        {facts(tournament.staff.map((member) => [names[member.role], member.name]))}
        <CopyLink label={words.link} to={`/t/${tournament.id}`} />
        <Exports tournament={tournament} />
      </section>
    </div>
  );
}

export function Exports({ tournament }: { tournament: Tournament }) {
  const trf = tournament.game === "boop" && (tournament.format === "swiss" || tournament.format === "round_robin");
  return tournament.status === "entry" ? null : (
    <div class="row unprinted">
      <span>{words.files}:</span>
      {["csv", "json", ...(trf ? ["trf"] : [])].map((kind) => (
        <a key={kind} class="button" download href={`/api/v1/tournaments/${tournament.id}/export.${kind}`}>
          <Icon name="download" />
          {kind.toUpperCase()}
        </a>
      ))}
      {(tournament.status === "finished" || tournament.status === "final") && (
        <div class="row bundle">
          <a class="button" download href={`/api/v1/tournaments/${tournament.id}/bundle`}>
            <Icon name="download" />
            {words.bundle}
          </a>
          <p class="faint">
            {words.check} <code>fairtable verify {tournament.id}.jsonl</code>
          </p>
        </div>
      )}
    </div>
  );
}
