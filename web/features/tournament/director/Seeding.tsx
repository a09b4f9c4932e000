import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Entrant } from "../../../api";
import {
  ActionButton,
  Button,
  Card,
  Form,
  LoadingOrError,
  ReasonField,
  requiredReason,
  SkippableList,
} from "../../../components";
import { t } from "../../../i18n";
import { navigate } from "../../../router";
import { type LiveTournament, useEntrants } from "../useTournament";

/** As the server seeds: those in `order`, then by rating, then in the order of entry. */
function seeded(entrants: Entrant[], order: number[]): Entrant[] {
  const places = new Map(order.map((number, index) => [number, index]));
  const placeOf = ({ number }: Entrant) => places.get(number) ?? order.length;
  return [...entrants].sort((a, b) => placeOf(a) - placeOf(b) || (b.rating ?? -1) - (a.rating ?? -1));
}

export function Seeding({ tournament }: { tournament: LiveTournament }) {
  const { answer, error } = useEntrants(tournament);
  const [order, setOrder] = useState(tournament.hand_seeding);
  // A row that moves in the document loses the focus.
  const focused = useRef<Element | null>(null);
  useLayoutEffect(() => (focused.current as HTMLElement | null)?.focus(), [order]);
  if (!answer) return <LoadingOrError error={error} />;
  const rows = seeded(
    answer.entrants.filter(({ status }) => status === "ready" || status === "entered" || status === "invited"),
    order,
  );
  const numbers = rows.map(({ number }) => number);
  const back = () => navigate(`/t/${tournament.id}/players`);
  const save = (order: number[], why: string) => tournament.send("seeding", { order, why }, "PUT").then(back);

  function move(from: number, to: number) {
    const moved = [...numbers];
    moved.splice(Math.max(0, to), 0, ...moved.splice(from, 1));
    focused.current = document.activeElement;
    setOrder(moved);
  }

  function moveToTyped(from: number, input: HTMLInputElement) {
    const seed = Number.parseInt(input.value, 10);
    input.value = `${from + 1}`;
    if (seed && seed !== from + 1) move(from, seed - 1);
  }

  return (
    <Card title={t("seeding.seedByHand")} tone="settings-form">
      <p class="faint">{t(tournament.round ? "error.round_stands" : "seeding.note")}</p>
      {!tournament.round && (
        <Form
          submit={t("seeding.save")}
          onSubmit={async (fields) => save(numbers, requiredReason(fields))}
          onCancel={back}
        >
          <SkippableList rows={rows.length}>
            <ol class="seeding">
              {rows.map(({ number, name, rating }, index) => (
                <li key={number} class="field">
                  <input
                    aria-label={t("seeding.seedOf", { name })}
                    inputMode="numeric"
                    value={index + 1}
                    onChange={(event) => moveToTyped(index, event.currentTarget)}
                    onKeyDown={(event) => {
                      if (event.key !== "Enter") return;
                      event.preventDefault();
                      moveToTyped(index, event.currentTarget);
                    }}
                  />
                  <span>
                    <bdi>{name}</bdi> <span class="faint">{rating}</span>
                  </span>
                  <Button
                    label="↑"
                    aria-label={t("seeding.moveUp", { name })}
                    aria-disabled={!index}
                    onClick={() => move(index, index - 1)}
                  />
                  <Button
                    label="↓"
                    aria-label={t("seeding.moveDown", { name })}
                    aria-disabled={index === rows.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                </li>
              ))}
            </ol>
          </SkippableList>
          <ReasonField />
        </Form>
      )}
      {!tournament.round && tournament.hand_seeding.length > 0 && (
        <div class="row">
          <ActionButton
            label={t("seeding.byRating")}
            warning={t("seeding.byRatingWarning")}
            needsReason
            run={(fields) => save([], requiredReason(fields))}
          />
        </div>
      )}
    </Card>
  );
}
