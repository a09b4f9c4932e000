import { useState } from "preact/hooks";
import { type Case, type Frame, isSlow, Problem } from "../../api";
import { Card, Checkbox, Field, type Fields, Form, RadioGroup, requiredText, Select, TextArea } from "../../components";
import { gameNamed } from "../../games";
import { t } from "../../i18n";
import { DAY, HOUR } from "../../i18n/durations";
import type { Send } from "./CaseHistory";
import { ConfirmRuling } from "./ConfirmRuling";
import { type Kind, type Proposal, runs } from "./case";
import { namesOf } from "./format";

/** Ties as a record counts them: 1, 1, 2 becomes 1, 1, 3. */
const ranked = (places: number[]) => places.map((place) => 1 + places.filter((other) => other < place).length);

export function RulingForm({ dispute, frame, send }: { dispute: Case; frame: Frame; send: Send }) {
  const [names, running] = [namesOf(dispute), runs(dispute.match_status)];
  const slow = isSlow(frame.clock);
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
  // A draw that is chosen beforehand gets ruled by accident.
  const [places, setPlaces] = useState(frame.places ?? (names.length === 2 ? [] : names.map(() => 1)));
  const [seats, setSeats] = useState([dispute.players.findIndex((player) => player?.id === dispute.claimant.id)]);
  const [draft, setDraft] = useState<{ proposal: Proposal; why: string }>();

  async function review(fields: Fields) {
    const seconds = Number(fields.seconds?.replace(",", ".")) * (slow ? HOUR : 1);
    if (kind === "add_time" && !(seats.length && seconds >= 1 && seconds <= (slow ? 7 * DAY : HOUR)))
      throw new Problem({ code: slow ? "bad_slow_gift" : "bad_gift" });
    if (kind === "result" && !places.length) throw new Problem({ code: "no_result_chosen" });
    const details = kind === "result" ? { places: ranked(places) } : kind === "add_time" ? { seats, seconds } : {};
    setDraft({ proposal: { kind, ...details }, why: requiredText(fields) });
  }

  const label = (one: Kind) =>
    one === "dismiss" && dispute.status === "appealed" ? t("ruling.upholdRuling") : t(`ruling.kind.${one}`);
  return (
    <Card title={t("ruling.yourRuling")}>
      <Form submit={t("ruling.reviewRuling")} onSubmit={review}>
        <RadioGroup
          label={t("ruling.kindQuestion")}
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
            <Field
              label={t(slow ? "ruling.hoursToAdd" : "ruling.secondsToAdd")}
              name="seconds"
              inputMode="decimal"
              defaultValue={slow ? "24" : "60"}
            />
          </>
        )}
        <TextArea label={t("common.publicReason")} />
        {running && gameNamed(dispute.game)?.hasHands && <p class="faint">{t("ruling.hiddenHandsWarning")}</p>}
      </Form>
      {draft && <ConfirmRuling dispute={dispute} {...draft} send={send} onClose={() => setDraft(undefined)} />}
    </Card>
  );
}

function Places({ names, places, onChange }: { names: string[]; places: number[]; onChange(places: number[]): void }) {
  if (names.length === 2) {
    return (
      <RadioGroup
        label={t("common.result")}
        options={[
          ["1,2", t("result.winner", { name: names[0] ?? "" })],
          ["1,1", t("result.draw")],
          ["2,1", t("result.winner", { name: names[1] ?? "" })],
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
            options={names.map((_, index) => [index + 1, t("result.place", { place: index + 1 })])}
            value={places[seat] ?? 1}
            onChange={(place) => onChange(places.map((old, other) => (other === seat ? place : old)))}
          />
        ))}
      </div>
      <p class="faint">{t("ruling.tiesHint")}</p>
    </>
  );
}
