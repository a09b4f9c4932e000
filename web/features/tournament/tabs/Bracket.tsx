import { useLayoutEffect, useRef } from "preact/hooks";
import type { Bracket as Answer, Contender, Tie, Tournament } from "../../../api";
import { BotTag, HorizontalScroll, LoadingOrError, PrintButton } from "../../../components";
import { dotted, t } from "../../../i18n";
import { formatScore } from "../format";
import { columnName } from "../labels";
import { overruledText } from "../OverruledNote";
import { lastTraits, type Staged, stageCount } from "../stages/progress";
import { usePlayerIds, useTournamentQuery } from "../useTournament";

export function Bracket({ tournament }: { tournament: Tournament }) {
  const idOf = usePlayerIds(tournament);
  const { answer, error } = useTournamentQuery<Answer>(tournament, "bracket");
  if (!answer) return <LoadingOrError error={error} />;
  if (!answer.ties.length) return <p class="card faint">{notDrawn(tournament)}</p>;
  const lower = columnsOf(answer.ties, "losers");
  const upper = [...columnsOf(answer.ties, "winners"), ...columnsOf(answer.ties, "final")];
  const third = columnsOf(answer.ties, "third");
  const single = !lastTraits(tournament).second_chance;
  const heading = (tie: Tie) =>
    tie.side === "final" && tie.stage > 1 ? t("bracket.secondFinal") : columnName(tournament, tie);
  const title = t(single ? "tournament.tab.bracket" : "bracket.upperBracket");
  const shared = { heading, idOf, own: tournament.you?.entrant?.number };
  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{dotted(stageCount(tournament) > 1 && t("stages.number", { number: stageCount(tournament) }), title)}</h2>
        <PrintButton />
      </div>
      <BracketDiagram label={title} stages={upper} {...shared} />
      {third.length > 0 && <BracketDiagram label={t("bracket.thirdPlace")} stages={third} {...shared} />}
      {lower.length > 0 && (
        <>
          <h2>{t("bracket.lowerBracket")}</h2>
          <BracketDiagram label={t("bracket.lowerBracket")} stages={lower} {...shared} />
        </>
      )}
      {answer.ties.flatMap(({ number, overruled = [] }) =>
        overruled.map((note) => (
          <p key={note.match} class="hint">
            * <a href={`/m/${note.match}`}>{t("bracket.tieNumber", { number })}</a>. <bdi>{overruledText(note)}</bdi>
          </p>
        )),
      )}
    </div>
  );
}

export const notDrawn = (tournament: Staged): string =>
  t(stageCount(tournament) > 1 ? "bracket.drawnAtCut" : "bracket.notDrawn");

export function columnsOf(ties: Tie[], side: Tie["side"]): Tie[][] {
  const ours = ties.filter((tie) => tie.side === side);
  const stages = [...new Set(ours.map((tie) => tie.stage))].sort((a, b) => a - b);
  return stages.map((stage) => ours.filter((tie) => tie.stage === stage));
}

interface DiagramProps {
  label: string;
  stages: Tie[][];
  heading(tie: Tie): string;
  idOf: ReturnType<typeof usePlayerIds>;
  own: number | undefined;
}

/** The names decide how large the ties are. A stage's ties share its height equally, so lines need no measuring. */
function BracketDiagram(props: DiagramProps) {
  const diagram = useRef<HTMLDivElement>(null);
  // Paper cannot scroll, so there it is shrunk to fit.
  useLayoutEffect(() => diagram.current?.style.setProperty("--across", `${diagram.current.offsetWidth}`));
  return (
    <HorizontalScroll label={props.label}>
      <div class="bracket" ref={diagram}>
        {props.stages.map((ties, column) => (
          <div key={column} class="bracket-stage">
            <h3>{ties[0] && props.heading(ties[0])}</h3>
            <div class="ties">
              <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
                <path d={linesBetween(props.stages[column - 1] ?? [], ties)} />
              </svg>
              {ties.map((tie) => (
                <TieBox key={tie.slot} tie={tie} {...props} />
              ))}
            </div>
          </div>
        ))}
      </div>
    </HorizontalScroll>
  );
}

export function linesBetween(earlier: Tie[], ties: Tie[]): string {
  const middles = new Map(earlier.map((tie, row) => [tie.slot, (row + 0.5) / earlier.length]));
  const lines = ties.flatMap((tie, row) =>
    tie.contenders.map(({ source }) => {
      const [from, to] = [middles.get(source ?? ""), (row + 0.5) / ties.length];
      return from ? `M0 ${from}C1 ${from} 0 ${to} 1 ${to}` : "";
    }),
  );
  return lines.join("");
}

export function emptyPlace(awaited: Contender["waits_for"]): string {
  if (!awaited) return t("bracket.nobody");
  const { outcome, tie, place } = awaited;
  if (outcome === "place") return t("bracket.placeIn", { place, tie });
  return t(outcome === "winner" ? "bracket.winnerOf" : "bracket.loserOf", { tie });
}

function TieBox({ tie, own, idOf }: DiagramProps & { tie: Tie }) {
  const scored = tie.matches.length > 0 || tie.contenders.some(({ score }) => score > 0);
  return (
    <div class="tie">
      <ul aria-label={t("bracket.tieNumber", { number: tie.number })}>
        {tie.contenders.map(({ entrant, seed, score, advances, waits_for }, index) => (
          <li key={index} class={entrant && entrant.number === own ? "own" : ""} data-advances={advances}>
            <small>{seed}</small>
            <bdi>
              <BotTag id={idOf(entrant?.number)} />
              {entrant?.name ?? <span class="faint">{emptyPlace(waits_for)}</span>}
            </bdi>
            {advances && (
              <span class="unseen">{t(tie.side === "third" ? "bracket.takesThird" : "bracket.goesThrough")}</span>
            )}
            {entrant && scored && <span>{formatScore(score)}</span>}
          </li>
        ))}
      </ul>
      <p>
        <b>
          {t("bracket.tieNumber", { number: tie.number })}
          {tie.overruled?.length ? " *" : ""}
        </b>
        {!tie.decided && tie.best_of > 1 && <span>{t("bracket.bestOf", { count: tie.best_of })}</span>}
        {tie.by_seed && <span>{t("bracket.levelBySeed")}</span>}
        {tie.matches.map((match, index) => (
          <a key={match} href={`/m/${match}`} aria-label={t("bracket.gameNumber", { number: index + 1 })}>
            {tie.matches.length > 1 || tie.by_seed ? index + 1 : t("bracket.gameNumber", { number: 1 })}
          </a>
        ))}
      </p>
    </div>
  );
}
