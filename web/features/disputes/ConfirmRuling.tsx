import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Case, type Consequences, isTransient, Problem, randomText, usePostQuery } from "../../api";
import { DataTable, FormDialog, LoadingOrError, RadioGroup } from "../../components";
import { t } from "../../i18n";
import { formatScore } from "../tournament/format";
import { useGameNames } from "../tournament/labels";
import { changeInWords } from "../tournament/stages/words";
import type { Send } from "./CaseHistory";
import { type Branch, decides, type Proposal, runs } from "./case";
import { namesOf, rulingSummary } from "./format";

/** What a ruling would change, shown before it is made. */
export function ConfirmRuling(props: { dispute: Case; proposal: Proposal; why: string; send: Send; onClose(): void }) {
  const { dispute, why, onClose } = props;
  const [branch, setBranch] = useState<Branch | null>(null);
  const [round, setRound] = useState(0);
  const [key] = useState(randomText);
  const { kind, places } = props.proposal;
  const decisive = decides(kind);
  const route = decisive ? `cases/${dispute.id}/consequences` : null;
  const got = usePostQuery<Consequences>(route, { kind, places, branch }, [round]);
  const seen = got.error ? undefined : got.answer;

  async function rule() {
    try {
      if (decisive && !seen) throw new Problem({ code: "consequences_unseen" });
      await props.send("rulings", { ...props.proposal, branch, why, key, foreseen: seen?.token || null });
    } catch (error) {
      // What was read still holds, so the same ruling can be sent again.
      if (isTransient(error)) throw new Problem({ code: "ruling_unconfirmed" });
      // The tournament may have moved on while the arbiter was reading.
      setRound(round + 1);
      throw error;
    }
    onClose();
  }

  const notes = [
    decisive
      ? runs(dispute.match_status) && t("ruling.gameEndsNow")
      : dispute.clocks_stopped && t("ruling.clocksRestart"),
    seen?.rated && t("ruling.ratingsChange"),
    t("ruling.goesIntoRecord"),
  ];
  return (
    <FormDialog
      title={t("ruling.confirmTitle")}
      onClose={onClose}
      submit={t("ruling.makeRuling")}
      onSubmit={rule}
      waiting={got.waiting}
      cancelLabel={t("common.goBack")}
      focusCancel
    >
      <b>{rulingSummary(props.proposal, namesOf(dispute), dispute.status === "appealed")}</b>
      <blockquote dir="auto">{why}</blockquote>
      {decisive && !seen && <LoadingOrError error={got.error} />}
      {seen?.replay && <p class="hint">{t("ruling.annulsReplay")}</p>}
      {seen && dispute.tournament && (
        <ConsequenceList tournament={dispute.tournament} seen={seen}>
          <RadioGroup<Branch | null>
            label={t("ruling.dependentGamesQuestion")}
            options={[
              ["replay", t("ruling.replayBranch")],
              ["stand", t("ruling.letThemStand")],
            ]}
            value={branch}
            onChange={setBranch}
          />
          {branch && <p class="hint">{t(`ruling.branchMeans.${branch}`)}</p>}
        </ConsequenceList>
      )}
      <p class="faint">{notes.filter(Boolean).join(" ")}</p>
    </FormDialog>
  );
}

/** Its children say, or ask, what becomes of the games that depend on the old result. */
export function ConsequenceList(props: { tournament: string; seen: Consequences; children: ComponentChildren }) {
  const { shifts, dependents, later_rounds, reopens, cut } = props.seen;
  const gameNames = useGameNames(dependents.flatMap(({ match }) => (match ? [[match, props.tournament]] : [])));
  const change = (before: string, after: string) => (before === after ? before : `${before} → ${after}`);
  return (
    <>
      {reopens && <p class="hint">{t("ruling.reopensStandings")}</p>}
      {cut && (
        <p class="hint cut-change">
          <b>{t("cut.rulingChanges")}</b> <bdi>{changeInWords(cut)}</bdi>{" "}
          {cut.made && t("cut.stands", { number: cut.stage })}
        </p>
      )}
      {dependents.length > 0 ? (
        <>
          <h3>{t("ruling.dependentGames")}</h3>
          <ul class="dependents">
            {dependents.map(({ round, match, entrants, running }, index) => (
              <li key={index}>
                {(match && gameNames[match]) || t("tournament.roundNumber", { number: round })}:{" "}
                <bdi>{entrants.map(({ name }) => name).join(" – ")}</bdi>
                {running && ` (${t("ruling.beingPlayed")})`}
              </li>
            ))}
          </ul>
          {props.children}
        </>
      ) : (
        later_rounds > 0 && <p class="hint">{t("ruling.laterRounds", { count: later_rounds })}</p>
      )}
      {shifts.length ? (
        <DataTable
          scrollLabel={t("ruling.standingsChanges")}
          columns={[{ text: t("common.name") }, t("common.place"), t("tournament.points")]}
        >
          {shifts.map(({ number, name, rank, points }) => (
            <tr key={number}>
              <td class="name">
                <bdi>{name}</bdi>
              </td>
              <td>{change(`${rank[0] || "—"}`, `${rank[1] || "—"}`)}</td>
              <td>{change(formatScore(points[0]), formatScore(points[1]))}</td>
            </tr>
          ))}
        </DataTable>
      ) : (
        <p>{t("ruling.standingsUnchanged")}</p>
      )}
    </>
  );
}
