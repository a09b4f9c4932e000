import { Problem } from "../../../api/shapes";
import { ActionButton } from "../../../components/ActionButton";
import { CopyLink } from "../../../components/CopyLink";
import { Dialog } from "../../../components/Dialog";
import { Field, type Fields, Form } from "../../../components/forms";
import { phrasebook } from "../../../i18n";
import { names } from "../format";
import { Byes } from "../MyStatus";
import { type Entrant, isLive, isOneWay } from "../shapes";
import type { LiveTournament } from "../useTournament";

const words = phrasebook({
  link: ["Personal link", "Личная ссылка"],
  renew: ["Make a new link", "Выдать новую ссылку"],
  renewed: ["The old link will stop working.", "Старая ссылка перестанет работать."],
  checkIn: ["Check in", "Отметить"],
  withdraw: ["Withdraw", "Снять с турнира"],
  forfeits: [
    "Games that fall due while they are out are lost by forfeit.",
    "В партиях, назначенных за это время, будет засчитано поражение.",
  ],
  forGood: ["They will leave the bracket. This cannot be undone.", "Игрок покинет сетку. Отменить это нельзя."],
  reinstate: ["Reinstate", "Вернуть в турнир"],
  disqualify: ["Disqualify", "Дисквалифицировать"],
  out: [
    "They will not be paired again, unless a director reinstates them.",
    "Игрок не попадёт в жеребьёвку, пока директор его не вернёт.",
  ],
  correct: ["Correct the name or rating", "Исправить имя или рейтинг"],
});

export function EntrantDialog({
  tournament,
  entrant,
  onClose,
}: {
  tournament: LiveTournament;
  entrant: Entrant;
  onClose(): void;
}) {
  const { status } = entrant;
  const route = `entrants/${entrant.number}`;
  const action = (name: string) => () => tournament.send(`${route}/${name}`);
  const out = status === "withdrawn" || status === "disqualified";
  const cost = isOneWay(tournament)
    ? words.forGood
    : tournament.status === "running" && tournament.format === "round_robin" && words.forfeits;

  async function correct({ name, rating = "" }: Fields) {
    if (!/^\d{0,4}$/.test(rating.trim())) throw new Problem({ code: "bad_rating" });
    await tournament.send(route, { name, rating: rating.trim() ? Number(rating) : null }, "PUT");
    onClose();
  }

  return (
    <Dialog title={entrant.name} onClose={onClose}>
      <div class="row spread">
        <span class="badge" data-status={status} role="status">
          {names[status]}
        </span>
        <button type="button" class="button" onClick={onClose}>
          {names.close}
        </button>
      </div>
      {entrant.link && <CopyLink label={words.link} to={`/t/${tournament.id}/join#${entrant.link}`} />}
      <div class="row">
        {status === "entered" && <ActionButton label={words.checkIn} tone="primary" run={action("check-in")} />}
        {out && !isOneWay(tournament) && <ActionButton label={words.reinstate} run={action("reinstate")} />}
        {!out && isLive(tournament) && <ActionButton label={words.withdraw} warning={cost} run={action("withdraw")} />}
        {isLive(tournament) && <ActionButton label={words.renew} warning={words.renewed} run={action("link")} />}
        {status !== "disqualified" && (
          <ActionButton
            label={words.disqualify}
            tone="danger"
            warning={isOneWay(tournament) ? words.forGood : words.out}
            needsReason
            run={(fields) => tournament.send(`${route}/disqualify`, fields)}
          />
        )}
      </div>
      {!out && isLive(tournament) && <Byes tournament={tournament} entrant={entrant} />}
      <details>
        <summary>{words.correct}</summary>
        <Form submit={names.save} onSubmit={correct}>
          <Field label={names.name} name="name" defaultValue={entrant.name} maxLength={64} />
          <Field label={names.rating} name="rating" inputMode="numeric" defaultValue={`${entrant.rating ?? ""}`} />
        </Form>
      </details>
    </Dialog>
  );
}
