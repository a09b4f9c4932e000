import { useEffect, useState } from "preact/hooks";
import type { Bracket, Tie } from "../../api";
import { t } from "../../i18n";
import { formatScore } from "../tournament/format";
import { columnName } from "../tournament/labels";
import { columnsOf, emptyPlace, linesBetween, notDrawn } from "../tournament/tabs/Bracket";
import { type Diagram, measure, pagesOf } from "./bracketPages";
import type { Broadcast } from "./useBroadcast";
import { useBroadcastQuery } from "./useBroadcastQuery";

const PAGE_TIME = 12_000;

/** The pages of a large bracket take turns, unless the entrant who is `followed` has a tie to play on one. */
export function BracketOverlay({ broadcast, followed }: { broadcast: Broadcast; followed: number }) {
  const { tournament } = broadcast;
  const ties = useBroadcastQuery<Bracket>(broadcast, "bracket")?.ties;
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTurn(turn + 1), PAGE_TIME);
    return () => clearTimeout(timer);
  }, [turn]);
  if (!ties) return null;

  const sides = [
    [...columnsOf(ties, "winners"), ...columnsOf(ties, "final")],
    columnsOf(ties, "losers"),
    // Until then, a large bracket needs the room.
    columnsOf(ties, "third").filter(([tie]) => tie?.contenders.some(({ entrant }) => entrant)),
  ];
  const pages = pagesOf(sides.filter((side) => side.length > 0));
  const isTheirs = (tie: Tie) => !tie.decided && tie.contenders.some(({ entrant }) => entrant?.number === followed);
  const page = pages.find((one) => one.flat(2).some(isTheirs)) ?? pages[turn % pages.length] ?? [];
  const heading = (tie: Tie) =>
    tie.side === "final" && tie.stage > 1 ? t("bracket.secondFinal") : columnName(tournament, tie);
  return (
    <div class="card bracket-overlay" style={page.length ? measure(page) : {}}>
      <div class="row spread">
        <h1 class="one-line">
          <bdi>{tournament.name}</bdi>
        </h1>
        {pages.length > 1 && <span>{t("hall.pageOf", { page: pages.indexOf(page) + 1, count: pages.length })}</span>}
      </div>
      {!page.length && <p>{notDrawn(tournament)}</p>}
      {page.map((diagram, index) => (
        <Side key={index} diagram={diagram} heading={heading} followed={followed} />
      ))}
    </div>
  );
}

function Side({ diagram, heading, followed }: { diagram: Diagram; heading(tie: Tie): string; followed: number }) {
  return (
    <div class="bracket">
      {diagram.map((ties, column) => (
        <div key={column} class="bracket-stage">
          <h2 class="one-line">{ties[0] && heading(ties[0])}</h2>
          <div class="ties">
            <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
              <path d={linesBetween(diagram[column - 1] ?? [], ties)} />
            </svg>
            {ties.map((tie) => (
              <TieBox key={tie.slot} tie={tie} followed={followed} />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

function TieBox({ tie, followed }: { tie: Tie; followed: number }) {
  const scored = tie.contenders.some(({ score }) => score > 0);
  return (
    <div class="tie">
      <small>{tie.number}</small>
      <ul>
        {tie.contenders.map(({ entrant, seed, score, advances, waits_for }, index) => (
          <li key={index} class={entrant?.number === followed ? "own" : ""} data-advances={advances}>
            <small>{seed}</small>
            <bdi class={entrant ? "one-line" : "one-line faint"}>{entrant?.name ?? emptyPlace(waits_for)}</bdi>
            {entrant && scored && <span>{formatScore(score)}</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
