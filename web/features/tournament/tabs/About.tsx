import { CopyLink } from "../../../components/CopyLink";
import { Icon } from "../../../components/Icon";
import { phrasebook } from "../../../i18n";
import { clockName, words as common, dateOf, titleOf } from "../../../i18n/format";
import { names, score, span } from "../format";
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

export function About({ event }: { event: Tournament }) {
  const [swiss, arena] = [event.format === "swiss", event.format === "arena"];
  const whether = (so: boolean) => (so ? words.yes : words.no);
  const terms: [string, string | number | false | null][] = [
    [labels.clock, clockName(event.clock)],
    [labels.rounds, event.planned_rounds],
    [labels.cycles, event.format === "round_robin" && event.cycles],
    [labels.best_of, isKnockout(event) && event.best_of],
    [labels.duration, arena && span(event.duration)],
    [labels.starts_at, event.starts_at && dateOf(event.starts_at)],
    [common.rated, whether(event.rated)],
    [labels.entry, event.entry === "open" ? labels.open : words.roster],
    [labels.check_in, whether(event.check_in)],
    [labels.late_entry, (swiss || arena) && whether(event.late_entry)],
    [labels.byes, swiss && `${event.byes}`],
    [labels.pacing, !arena && labels[event.pacing]],
    [labels.rest, event.pacing === "automatic" && span(event.rest)],
    [labels.seating, span(event.seating)],
    [labels.spectator_delay, event.spectator_delay && span(event.spectator_delay)],
    [labels.bots, whether(event.bots)],
    [labels.commentary, event.commentary && words.yes],
  ];
  const scoring: typeof terms = [
    ...event.scoring.places.map((row): [string, string] => [labels.table(row.length), row.map(score).join(" – ")]),
    ...UNPLAYED.map((kind): [string, string] => [labels[kind], score(event.scoring[kind])]),
  ];
  const facts = (lines: typeof terms) => (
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
          <b>{names[event.format]}.</b> {formats[event.format]}
        </p>
        {facts(terms)}
        <a href={`/rules/${event.game}`}>
          {common.rules}: {titleOf(event.game)}
        </a>
      </section>
      <section class="card stack">
        <h2>{labels.scoring}</h2>
        {facts(scoring)}
        <p class="faint">{words.ties}</p>
        <h2>{words.staff}</h2>
        {facts(event.staff.map((member) => [names[member.role], member.name]))}
        <CopyLink label={words.link} to={`/t/${event.id}`} />
        <Exports event={event} />
      </section>
    </div>
  );
}

export function Exports({ event }: { event: Tournament }) {
  const trf = event.game === "boop" && (event.format === "swiss" || event.format === "round_robin");
  return event.status === "entry" ? null : (
    <div class="row unprinted">
      <span>{words.files}:</span>
      {["csv", "json", ...(trf ? ["trf"] : [])].map((kind) => (
        <a key={kind} class="button" download href={`/api/v1/tournaments/${event.id}/export.${kind}`}>
          <Icon name="download" />
          {kind.toUpperCase()}
        </a>
      ))}
      {(event.status === "finished" || event.status === "final") && (
        <div class="row bundle">
          <a class="button" download href={`/api/v1/tournaments/${event.id}/bundle`}>
            <Icon name="download" />
            {words.bundle}
          </a>
          <p class="faint">
            {words.check} <code>fairtable verify {event.id}.jsonl</code>
          </p>
        </div>
      )}
    </div>
  );
}
