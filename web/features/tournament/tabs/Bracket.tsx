import type { Bracket as Answer, Tie, Tournament } from "../../../api";
import { BotTag, HorizontalScroll, LoadingOrError, PrintButton } from "../../../components";
import { t } from "../../../i18n";
import { formatScore } from "../format";
import { traits } from "../tournament";
import { usePlayerIds, useTournamentQuery } from "../useTournament";

// In pixels. The lines between ties are drawn from the same figures that place them.
const [WIDTH, GUTTER, LINE, FOOT, GAP, HEAD] = [184, 32, 28, 26, 12, 30];

export function Bracket({ tournament }: { tournament: Tournament }) {
  const idOf = usePlayerIds(tournament);
  const { answer, error } = useTournamentQuery<Answer>(tournament, "bracket");
  if (!answer) return <LoadingOrError error={error} />;
  if (!answer.ties.length) return <p class="card faint">{t("bracket.notDrawn")}</p>;
  const lower = stagesOf(answer.ties, "losers");
  const upper = [...stagesOf(answer.ties, "winners"), ...stagesOf(answer.ties, "final")];
  const single = !traits(tournament).second_chance;
  function heading([tie]: Tie[], column: number): string {
    if (single && column >= upper.length - 2)
      return column === upper.length - 1 ? t("bracket.final") : t("bracket.semiFinals");
    return tie?.side === "final"
      ? tie.stage > 1
        ? t("bracket.secondFinal")
        : t("bracket.final")
      : t("bracket.stageNumber", { number: column + 1 });
  }
  const title = t(single ? "tournament.tab.bracket" : "bracket.upperBracket");
  const shared = { heading, idOf, own: tournament.you?.entrant?.number };
  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{title}</h2>
        <PrintButton />
      </div>
      <BracketDiagram label={title} stages={upper} {...shared} />
      {lower.length > 0 && (
        <>
          <h2>{t("bracket.lowerBracket")}</h2>
          <BracketDiagram label={t("bracket.lowerBracket")} stages={lower} {...shared} />
        </>
      )}
    </div>
  );
}

function stagesOf(ties: Tie[], side: Tie["side"]): Tie[][] {
  const ours = ties.filter((tie) => tie.side === side);
  const stages = [...new Set(ours.map((tie) => tie.stage))].sort((a, b) => a - b);
  return stages.map((stage) => ours.filter((tie) => tie.stage === stage));
}

interface DiagramProps {
  label: string;
  stages: Tie[][];
  heading(ties: Tie[], column: number): string;
  idOf: ReturnType<typeof usePlayerIds>;
  own: number | undefined;
}

function BracketDiagram(props: DiagramProps) {
  const { stages } = props;
  const tallest = Math.max(...stages.flat().map((tie) => tie.contenders.length)) * LINE + FOOT + GAP;
  const height = Math.max(...stages.map((ties) => ties.length)) * tallest;
  const width = stages.length * (WIDTH + GUTTER) - GUTTER;
  const placed = stages.flatMap((ties, column) =>
    ties.map((tie, row) => ({ tie, x: column * (WIDTH + GUTTER), y: HEAD + ((row + 0.5) * height) / ties.length })),
  );
  const bySlot = new Map(placed.map((spot) => [spot.tie.slot, spot]));
  const lines = placed.flatMap(({ tie, x, y }) =>
    tie.contenders.map(({ source }) => {
      const from = bySlot.get(source ?? "");
      return from
        ? `M${from.x + WIDTH} ${from.y - FOOT / 2}C${x} ${from.y - FOOT / 2} ${x - GUTTER} ${y - FOOT / 2} ${x} ${y - FOOT / 2}`
        : "";
    }),
  );
  return (
    <HorizontalScroll label={props.label}>
      <div class="bracket" style={{ width: `${width}px`, height: `${height + HEAD}px`, "--across": `${width}` }}>
        <svg width={width} height={height + HEAD} aria-hidden="true">
          <path d={lines.join("")} />
        </svg>
        {stages.map((ties, column) => (
          <div
            key={column}
            class="bracket-stage"
            style={{ left: `${column * (WIDTH + GUTTER)}px`, width: `${WIDTH}px` }}
          >
            <h3>{props.heading(ties, column)}</h3>
            {ties.map((tie) => (
              <TieBox key={tie.slot} tie={tie} middle={bySlot.get(tie.slot)?.y ?? 0} {...props} />
            ))}
          </div>
        ))}
      </div>
    </HorizontalScroll>
  );
}

function TieBox({ tie, middle, own, idOf }: DiagramProps & { tie: Tie; middle: number }) {
  return (
    <div class="tie" style={{ top: `${middle - (tie.contenders.length * LINE + FOOT) / 2}px` }}>
      <ul>
        {tie.contenders.map(({ entrant, seed, score: points, advances }, index) => (
          <li key={index} class={entrant && entrant.number === own ? "own" : ""} data-advances={advances}>
            <small>{seed}</small>
            <bdi class="one-line" title={entrant?.name}>
              <BotTag id={idOf(entrant?.number)} />
              {entrant?.name ?? <span class="faint">{tie.decided ? t("bracket.nobody") : "…"}</span>}
            </bdi>
            {advances && <span class="unseen">{t("bracket.goesThrough")}</span>}
            {entrant && tie.matches.length > 0 && <span>{formatScore(points)}</span>}
          </li>
        ))}
      </ul>
      <p>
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
