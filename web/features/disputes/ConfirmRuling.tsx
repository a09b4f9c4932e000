import { useEffect, useState } from "preact/hooks";
import { type Case, type Consequences, Problem, randomText, requestWithRetry } from "../../api";
import { Dialog, Form, HorizontalScroll, LoadingOrError, RadioGroup, TableHead } from "../../components";
import { t } from "../../i18n";
import { formatScore } from "../tournament/format";
import type { Send } from "./CaseHistory";
import { type Branch, decides, type Proposal, runs } from "./case";
import { namesOf, rulingSummary } from "./format";

/** What a ruling would change, shown before it is made. */
export function ConfirmRuling(props: { dispute: Case; proposal: Proposal; why: string; send: Send; onClose(): void }) {
  const { dispute, why, onClose } = props;
  const [branch, setBranch] = useState<Branch | null>(null);
  const [round, setRound] = useState(0);
  const [got, setGot] = useState<{ asked?: string; seen?: Consequences; error?: unknown }>({});
  const [key] = useState(randomText);
  const { kind, places } = props.proposal;
  const decisive = decides(kind);
  const asked = `${branch} ${round}`;

  useEffect(() => {
    if (!decisive) return;
    let wanted = true;
    requestWithRetry<Consequences>("POST", `cases/${dispute.id}/consequences`, { kind, places, branch }).then(
      (seen) => wanted && setGot({ asked, seen }),
      (error) => wanted && setGot({ asked, error }),
    );
    return () => {
      wanted = false;
    };
  }, [asked]);

  async function rule() {
    try {
      if (decisive && !got.seen) throw new Problem({ code: "consequences_unseen" });
      await props.send("rulings", { ...props.proposal, branch, why, key, foreseen: got.seen?.token || null });
    } catch (error) {
      // The tournament may have moved on while the arbiter was reading.
      setRound(round + 1);
      throw error;
    }
    onClose();
  }

  const { seen } = got;
  const notes = [
    decisive
      ? runs(dispute.match_status) && t("ruling.gameEndsNow")
      : dispute.clocks_stopped && t("ruling.clocksRestart"),
    seen?.rated && t("ruling.ratingsChange"),
    t("ruling.goesIntoRecord"),
  ];
  return (
    <Dialog title={t("ruling.confirmTitle")} onClose={onClose}>
      <Form
        submit={t("ruling.makeRuling")}
        onSubmit={rule}
        waiting={decisive && got.asked !== asked}
        onCancel={onClose}
        cancelLabel={t("common.goBack")}
        focusCancel
      >
        <b>{rulingSummary(props.proposal, namesOf(dispute), dispute.status === "appealed")}</b>
        <blockquote dir="auto">{why}</blockquote>
        {decisive && !seen && <LoadingOrError error={got.error} />}
        {seen && dispute.tournament && <ConsequenceList seen={seen} branch={branch} onBranch={setBranch} />}
        <p class="faint">{notes.filter(Boolean).join(" ")}</p>
      </Form>
    </Dialog>
  );
}

function ConsequenceList(props: { seen: Consequences; branch: Branch | null; onBranch(branch: Branch | null): void }) {
  const { shifts, dependents, later_rounds, reopens } = props.seen;
  const change = (before: string, after: string) => (before === after ? before : `${before} → ${after}`);
  return (
    <>
      {reopens && <p class="hint">{t("ruling.reopensStandings")}</p>}
      {dependents.length > 0 ? (
        <>
          <h3>{t("ruling.dependentGames")}</h3>
          <ul class="dependents">
            {dependents.map(({ round, entrants, running }, index) => (
              <li key={index}>
                {t("tournament.roundNumber", { number: round })}:{" "}
                <bdi>{entrants.map(({ name }) => name).join(" – ")}</bdi>
                {running && ` (${t("ruling.beingPlayed")})`}
              </li>
            ))}
          </ul>
          <RadioGroup<Branch | null>
            legend={t("ruling.dependentGamesQuestion")}
            options={[
              ["replay", t("ruling.replayBranch")],
              ["stand", t("ruling.letThemStand")],
            ]}
            value={props.branch}
            onChange={props.onBranch}
          />
        </>
      ) : (
        later_rounds > 0 && <p class="hint">{t("ruling.laterRounds", { count: later_rounds })}</p>
      )}
      {shifts.length ? (
        <HorizontalScroll label={t("ruling.standingsChanges")}>
          <table class="sheet">
            <TableHead columns={[{ text: t("common.name") }, t("common.place"), t("tournament.points")]} />
            <tbody>
              {shifts.map(({ number, name, rank, points }) => (
                <tr key={number}>
                  <td class="name">
                    <bdi>{name}</bdi>
                  </td>
                  <td>{change(`${rank[0] || "—"}`, `${rank[1] || "—"}`)}</td>
                  <td>{change(formatScore(points[0]), formatScore(points[1]))}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </HorizontalScroll>
      ) : (
        <p>{t("ruling.standingsUnchanged")}</p>
      )}
    </>
  );
}
