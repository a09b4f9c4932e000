import { useState } from "preact/hooks";
import { type Frame, Problem } from "../../api/shapes";
import { Checkbox, Field, type Fields, Form, RadioGroup, Select } from "../../components/forms";
import { phrasebook } from "../../i18n";
import { words as common } from "../../i18n/format";
import type { Send } from "./CaseHistory";
import { ConfirmRuling } from "./ConfirmRuling";
import { namesOf } from "./format";
import { requiredText, StatementField } from "./StatementField";
import { type Case, type Kind, type Proposal, runs } from "./shapes";

const kinds = phrasebook({
  dismiss: ["Dismiss", "Отклонить"],
  resume: ["Resume play", "Продолжить игру"],
  add_time: ["Add time", "Добавить время"],
  result: ["Set the result", "Назначить результат"],
  annul: ["Annul", "Аннулировать"],
  replay: ["Order a replay", "Переиграть"],
});

const words = phrasebook({
  title: ["Your ruling", "Ваше решение"],
  kind: ["What do you rule?", "Что вы решаете?"],
  uphold: ["Uphold the ruling", "Оставить в силе"],
  result: ["Result", "Результат"],
  ties: ["Give players who tie the same place.", "При равенстве укажите одно и то же место."],
  seconds: ["Seconds to add", "Сколько секунд добавить"],
  why: ["Reason, which everyone will see", "Причина (её увидят все)"],
  discreet: ["It is published at once: do not give a hand away.", "Она публикуется сразу: не выдавайте чужих карт."],
  review: ["Review the ruling", "Проверить решение"],
});

/** Ties as a record counts them: 1, 1, 2 becomes 1, 1, 3. */
const ranked = (places: number[]) => places.map((place) => 1 + places.filter((other) => other < place).length);

export function RulingForm({ dispute, frame, send }: { dispute: Case; frame: Frame; send: Send }) {
  const [names, running] = [namesOf(dispute), runs(dispute.match_status)];
  const fits: Record<Kind, boolean> = {
    dismiss: true,
    resume: running,
    add_time: running && frame.clocks !== null,
    result: frame.players.every(Boolean),
    annul: true,
    replay: true,
  };
  const [chosen, choose] = useState<Kind>("dismiss");
  const kind = fits[chosen] ? chosen : "dismiss";
  const [places, setPlaces] = useState(frame.places ?? names.map(() => 1));
  const [seats, setSeats] = useState([dispute.players.findIndex((player) => player?.id === dispute.claimant.id)]);
  const [draft, setDraft] = useState<{ proposal: Proposal; why: string }>();

  async function review(fields: Fields) {
    const seconds = Number(fields.seconds?.replace(",", "."));
    if (kind === "add_time" && !(seats.length && seconds >= 1 && seconds <= 3600))
      throw new Problem({ code: "bad_gift" });
    const details = kind === "result" ? { places: ranked(places) } : kind === "add_time" ? { seats, seconds } : {};
    setDraft({ proposal: { kind, ...details }, why: requiredText(fields) });
  }

  const label = (one: Kind) => (one === "dismiss" && dispute.status === "appealed" ? words.uphold : kinds[one]);
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      <Form submit={words.review} onSubmit={review}>
        <RadioGroup
          legend={words.kind}
          options={(Object.keys(fits) as Kind[]).filter((one) => fits[one]).map((one) => [one, label(one)])}
          value={kind}
          onChange={choose}
        />
        {kind === "result" && <Places names={names} places={places} onChange={setPlaces} />}
        {kind === "add_time" && (
          <>
            <div class="row recipients">
              {names.map((name, seat) => (
                <Checkbox
                  key={seat}
                  label={name}
                  checked={seats.includes(seat)}
                  onChange={(on) => setSeats(on ? [...seats, seat].sort() : seats.filter((other) => other !== seat))}
                />
              ))}
            </div>
            <Field label={words.seconds} name="seconds" inputMode="decimal" defaultValue="60" />
          </>
        )}
        <StatementField label={words.why} />
        {running && dispute.game !== "boop" && <p class="faint">{words.discreet}</p>}
      </Form>
      {draft && <ConfirmRuling dispute={dispute} {...draft} send={send} onClose={() => setDraft(undefined)} />}
    </section>
  );
}

function Places({ names, places, onChange }: { names: string[]; places: number[]; onChange(places: number[]): void }) {
  if (names.length === 2) {
    return (
      <RadioGroup
        legend={words.result}
        options={[
          ["1,2", common.wins(names[0] ?? "")],
          ["1,1", common.draw],
          ["2,1", common.wins(names[1] ?? "")],
        ]}
        value={places.join()}
        onChange={(value) => onChange(value.split(",").map(Number))}
      />
    );
  }
  return (
    <>
      <div class="placings">
        {names.map((name, seat) => (
          <Select
            key={seat}
            label={name}
            options={names.map((_, index) => [index + 1, common.place(index + 1)])}
            value={places[seat] ?? 1}
            onChange={(place) => onChange(places.map((old, other) => (other === seat ? place : old)))}
          />
        ))}
      </div>
      <p class="faint">{words.ties}</p>
    </>
  );
}
