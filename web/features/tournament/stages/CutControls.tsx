// What a director sees of the next cut, and can do about it.

import { useState } from "preact/hooks";
import type { Clock, Cut, StandingsPage } from "../../../api";
import { ActionButton, Button, Card, Field, type Fields, FormDialog, RadioGroup } from "../../../components";
import { gameNamed } from "../../../games";
import { t } from "../../../i18n";
import { clockName } from "../../../i18n/format";
import { type LiveTournament, useTournamentQuery } from "../useTournament";
import { inStage } from "./terms";
import { levelInWords, namesOf } from "./words";

type Props = { tournament: LiveTournament; cut: Cut };

/** Who goes through, who takes whose place, and who is level at the line. */
export function CutPreview({ tournament, cut }: Props) {
  const query = `stage=${cut.stage - 1}&limit=${cut.line}`;
  const rows = useTournamentQuery<StandingsPage>(tournament, "standings/page", query).answer?.rows ?? [];
  const isOpen = (number: number) => cut.play_off && cut.level.some((one) => one.number === number);
  const through = rows.filter((row) => row.qualifies && !isOpen(row.number));
  const [left, instead] = [rows.filter((row) => !row.qualifies), through.filter((row) => row.line > cut.advance)];
  const lines = [
    through.length > 0 && t("cut.through", { names: namesOf(through), number: cut.stage }),
    left.length > 0 && t("cut.left", { names: namesOf(left) }),
    instead.length > 0 && t("cut.instead", { names: namesOf(instead) }),
    levelInWords(cut),
  ];
  return (
    <ul class="cut-preview">
      {lines.filter(Boolean).map((line, index) => (
        <li key={index}>
          <bdi>{line}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** Rounds that start by themselves leave little time at the cut, so a play-off can be ordered ahead. */
export function CutCard({ tournament, cut }: Props) {
  return (
    <Card title={t("cut.title")}>
      <p>
        {t("cut.topGoThrough", { count: cut.advance, number: cut.stage })} <bdi>{levelInWords(cut)}</bdi>
      </p>
      <div class="row">
        <PlayOffButton tournament={tournament} cut={cut} />
      </div>
    </Card>
  );
}

export function PlayOffButton({ tournament, cut }: Props) {
  const [clock, setClock] = useState<Clock>();
  if (cut.play_off === "ordered")
    return <ActionButton label={t("cut.callOff")} run={() => tournament.send("play-off", undefined, "DELETE")} />;
  if (cut.play_off || (cut.due && !cut.level.length)) return null;
  const own = inStage(tournament).clock;
  const clocks = new Map([own, ...(gameNamed(tournament.game)?.clocks ?? [])].map((one) => [clockName(one), one]));
  async function order({ why = "" }: Fields) {
    await tournament.send("play-off", { clock, why: why.trim() || null });
    setClock(undefined);
  }
  const label = t("cut.orderPlayOff");
  return (
    <>
      <Button label={label} onClick={() => setClock(own)} />
      {clock && (
        <FormDialog title={label} submit={label} onSubmit={order} onClose={() => setClock(undefined)}>
          <p>
            <bdi>{cut.due ? t("cut.level", { names: namesOf(cut.level) }) : t("cut.playOffIfLevel")}</bdi>{" "}
            {t("cut.playOffNote")}
          </p>
          <RadioGroup
            label={t("settings.label.clock")}
            options={[...clocks.keys()].map((name) => [name, name])}
            value={clockName(clock)}
            onChange={(name) => setClock(clocks.get(name))}
          />
          <Field label={t("common.publicReason")} name="why" maxLength={1000} />
        </FormDialog>
      )}
    </>
  );
}
