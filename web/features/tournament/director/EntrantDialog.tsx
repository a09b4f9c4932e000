import { Problem } from "../../../api/shapes";
import { Deed } from "../../../components/ActionButton";
import { CopyLink } from "../../../components/CopyLink";
import { Dialog } from "../../../components/Dialog";
import { Field, type Fields, Form } from "../../../components/forms";
import { phrasebook } from "../../../i18n";
import { names } from "../format";
import { Byes } from "../MyStatus";
import { type Entrant, isLive, isOneWay } from "../shapes";
import type { Followed } from "../useTournament";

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

export function EntrantCard({ event, entrant, onClose }: { event: Followed; entrant: Entrant; onClose(): void }) {
  const { status } = entrant;
  const route = `entrants/${entrant.number}`;
  const deed = (name: string) => () => event.send(`${route}/${name}`);
  const out = status === "withdrawn" || status === "disqualified";
  const cost = isOneWay(event)
    ? words.forGood
    : event.status === "running" && event.format === "round_robin" && words.forfeits;

  async function correct({ name, rating = "" }: Fields) {
    if (!/^\d{0,4}$/.test(rating.trim())) throw new Problem({ code: "bad_rating" });
    await event.send(route, { name, rating: rating.trim() ? Number(rating) : null }, "PUT");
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
      {entrant.link && <CopyLink label={words.link} to={`/t/${event.id}/join#${entrant.link}`} />}
      <div class="row">
        {status === "entered" && <Deed label={words.checkIn} tone="primary" run={deed("check-in")} />}
        {out && !isOneWay(event) && <Deed label={words.reinstate} run={deed("reinstate")} />}
        {!out && isLive(event) && <Deed label={words.withdraw} warning={cost} run={deed("withdraw")} />}
        {isLive(event) && <Deed label={words.renew} warning={words.renewed} run={deed("link")} />}
        {status !== "disqualified" && (
          <Deed
            label={words.disqualify}
            tone="danger"
            warning={isOneWay(event) ? words.forGood : words.out}
            needsReason
            run={(fields) => event.send(`${route}/disqualify`, fields)}
          />
        )}
      </div>
      {!out && isLive(event) && <Byes event={event} entrant={entrant} />}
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
