import { t, tList } from "/kit.js";
import { Quilt } from "./art/Bed";
import { BedPieces } from "./art/BedPieces";
import { CatIcon } from "./art/Cat";
import { boopedSquares, Highlights, MovePreview, PreviewHighlights, winningLines } from "./art/MovePreview";
import { capital, pieceName } from "./format";
import { KINDS, piecesOf } from "./notation";
import type { Effect, Kind } from "./view";

const put = (piece: Kind, square: string): Effect => ({ type: "placed", seat: 0, piece, square, move: "", number: 0 });
const boop = (seat: number, piece: Kind, from: string, to: string): Effect => ({
  type: "booped",
  seat,
  piece,
  from,
  to,
});
const FALL: Effect = { type: "fell", seat: 1, piece: "kitten", from: "d5", direction: [1, 0] };
const LINE: Effect = { type: "graduated", seat: 0, squares: ["a4", "b5", "c6"] };

interface FigureProps {
  /** The top left corner of a position: its first three ranks. */
  bed: string;
  caption: string;
  effects?: Effect[];
  won?: boolean;
}

function Figure({ bed, caption, effects = [], won }: FigureProps) {
  const pieces = piecesOf(bed);
  const columns = bed.indexOf("/");
  const crowned = won ? [...pieces].filter(([, { seat }]) => seat === 0).map(([square]) => square) : [];
  return (
    <figure>
      <svg class="boop-picture" viewBox={`-24 -14 ${columns * 100 + 48} 328`} aria-hidden="true">
        <Quilt columns={columns} rows={3} />
        <PreviewHighlights effects={effects} />
        <Highlights under={winningLines(crowned)} />
        <BedPieces pieces={pieces} startled={boopedSquares(effects)} crowned={crowned} />
        <MovePreview effects={effects} />
      </svg>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

const List = ({ items }: { items: string[] }) => (
  <ul>
    {items.map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

export function Rules() {
  return (
    <div class="prose boop-rules">
      <p>{t("boop.rules.intro")}</p>
      <div class="boop-family">
        {[0, 1].flatMap((seat) =>
          KINDS.map((piece) => (
            <figure key={`${seat} ${piece}`}>
              <CatIcon seat={seat} piece={piece} />
              <figcaption>{capital(pieceName({ seat, piece }))}</figcaption>
            </figure>
          )),
        )}
      </div>
      <p>{t("boop.rules.pools")}</p>

      <h2>{t("boop.rules.boopingHeading")}</h2>
      <p>{t("boop.rules.turn")}</p>
      <div class="boop-figures">
        <Figure
          caption={t("boop.rules.slideCaption")}
          bed="..../..g./..o."
          effects={[put("kitten", "b4"), boop(1, "kitten", "c5", "d6"), boop(0, "kitten", "c4", "d4")]}
        />
        <Figure caption={t("boop.rules.blockedCaption")} bed="..../.gg./...." effects={[put("kitten", "a5")]} />
        <Figure caption={t("boop.rules.fallCaption")} bed="..../...g/...." effects={[put("kitten", "c5"), FALL]} />
      </div>

      <h2>{t("boop.rules.graduationHeading")}</h2>
      <p>{t("boop.rules.graduation")}</p>
      <div class="boop-figures">
        <Figure caption={t("boop.rules.lineCaption")} bed="..../.o../o..g" effects={[put("kitten", "c6"), LINE]} />
        <Figure caption={t("boop.rules.heavyCatCaption")} bed="..../..G./...." effects={[put("kitten", "b5")]} />
        <Figure
          caption={t("boop.rules.strongCatCaption")}
          bed="..../..g./..G."
          effects={[put("cat", "b4"), boop(1, "kitten", "c5", "d6"), boop(1, "cat", "c4", "d4")]}
        />
      </div>

      <h2>{t("boop.rules.winningHeading")}</h2>
      <p>{t("boop.rules.goal")}</p>
      <div class="boop-figures">
        <Figure caption={t("boop.rules.threeCatsCaption")} bed="....g/.OOO./G...." won />
        <Figure caption={t("boop.rules.eightCatsCaption")} bed="OO.OO/..g../OO.OO" won />
      </div>

      <h2>{t("boop.rules.rulingsHeading")}</h2>
      <List items={tList("boop.rules.rulings")} />
      <h2>{t("boop.rules.controlsHeading")}</h2>
      <List items={tList("boop.rules.controls")} />
      <p class="faint">{t("boop.rules.credit")}</p>
    </div>
  );
}
