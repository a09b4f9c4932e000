import { phrasebook } from "../../i18n";
import { Quilt } from "./art/Bed";
import { BedPieces } from "./art/BedPieces";
import { CatIcon } from "./art/Cat";
import { boopedSquares, Highlights, MovePreview, PreviewHighlights, winningLines } from "./art/MovePreview";
import { capital, pieceName } from "./format";
import { KINDS, piecesOf } from "./notation";
import type { Effect, Kind } from "./view";

const say = phrasebook({
  intro: [
    "Two players, one bed, and far too many cats. Raise your kittens into cats, then line up three cats to win. The catch: everyone who jumps on the bed bounces the neighbours away.",
    "Два игрока, одна кровать и слишком много котов. Вырастите из котят котов и выстройте трёх котов в ряд. Вот только каждый, кто прыгает на кровать, расталкивает соседей.",
  ],
  pools: [
    "You always own eight pieces. They start as kittens in your pool, beside the bed. Orange goes first.",
    "У вас всегда восемь фигур. Поначалу это котята, и сидят они в вашей корзинке. Первыми ходят рыжие.",
  ],

  booping: ["Jump on and boop", "Прыг — и пуньк"],
  turn: [
    "On your turn, put one piece from your pool on any free square. It boops every piece that touches it, by side or corner, yours included. A booped piece boops nobody in its turn.",
    "В свой ход посадите фигуру из корзинки на любую свободную клетку. Она толкает всех соседей по стороне и по диагонали, в том числе ваших. Сдвинутая фигура сама никого не толкает.",
  ],
  slide: ["Each neighbour slides one square straight away.", "Каждый сосед отлетает на одну клетку прочь."],
  blocked: [
    "A piece with another right behind it stays put.",
    "Если сразу за фигурой стоит другая, она остаётся на месте.",
  ],
  fall: [
    "Over the edge, a piece goes back to its owner’s pool.",
    "Упавшая с кровати фигура возвращается в свою корзинку.",
  ],

  growing: ["Raise cats", "Растите котов"],
  graduation: [
    "When three of your pieces stand side by side, straight or diagonally, and at least one is a kitten, they graduate: they leave the bed, and three cats join your pool. If all eight of your pieces are on the bed, one of your choice graduates in the same way.",
    "Когда три ваши фигуры стоят в ряд, прямо или по диагонали, и среди них есть котёнок, они вырастают: уходят с кровати, а в корзинке появляются три кота. Если на кровати все восемь ваших фигур, точно так же вырастает одна на ваш выбор.",
  ],
  line: ["Three in a row become three cats in your pool.", "Трое в ряд превращаются в трёх котов в корзинке."],
  heavy: ["A cat is too heavy for a kitten to boop.", "Котёнку кота не сдвинуть: слишком тяжёлый."],
  strong: ["A cat boops kittens and cats alike.", "Кот толкает и котят, и котов."],

  winning: ["Win", "Побеждайте"],
  goal: [
    "End your turn with three of your cats in a row, or with all eight of your cats on the bed.",
    "Закончите ход так, чтобы три ваших кота стояли в ряд или чтобы на кровати были все восемь ваших котов.",
  ],
  three: ["Three cats in a row.", "Три кота в ряд."],
  eight: ["Or eight cats anywhere on the bed.", "Или восемь котов где угодно на кровати."],

  rulingsHeading: ["Our rulings", "Наши уточнения"],
  rulings: [
    [
      "Graduating is compulsory, and happens once a turn. With a longer line, several lines, or a line as well as eight pieces on the bed, you choose which graduation to take.",
      "A line that you boop together for your opponent waits for the end of their turn, and must survive until then.",
      "A game with no winner after 300 moves, counting both players’, is drawn, unless the table sets another limit. A win on the very last move is a win.",
      "Running out of time loses. So does resigning, which you may do at any moment.",
      "At a friendly table, whoever petted a cat most recently plays orange.",
    ],
    [
      "Вырастать обязательно, и происходит это раз за ход. Если ряд длиннее трёх, рядов несколько или есть и ряд, и восемь фигур на кровати, вы выбираете что-то одно.",
      "Ряд соперника, который сложился от вашего толчка, засчитывается в конце хода соперника, если к тому времени уцелеет.",
      "Если за 300 ходов обеих сторон победителя нет, это ничья; за столом может быть и другой предел. Победа самым последним ходом — всё равно победа.",
      "Закончилось время — поражение. Сдаться можно в любой момент.",
      "За дружеским столом рыжие достаются тому, кто последним гладил кошку.",
    ],
  ],

  controlsHeading: ["At the table", "За столом"],
  controls: [
    [
      "Mouse: point at a square to see what would happen, and click to play.",
      "Touch: tap once to see, and again to play.",
      "Keyboard: the arrows move around the bed, Enter or Space plays, K and C take a kitten or a cat, and Escape cancels a choice.",
      "In the move list, kc3 is a kitten on c3 and cd4 a cat on d4. Any squares after the equals sign are those that graduated.",
    ],
    [
      "Мышь: наведите на клетку, чтобы увидеть последствия, и щёлкните, чтобы сходить.",
      "Сенсорный экран: первое касание показывает ход, второе делает его.",
      "Клавиатура: стрелки перемещают по кровати, Enter или пробел делает ход, K и C берут котёнка или кота, Escape отменяет выбор.",
      "В списке ходов kc3 — котёнок на c3, а cd4 — кот на d4. После знака = идут клетки выросших фигур.",
    ],
  ],
  credit: [
    "boop. was designed by Scott Brady. The words and pictures here are our own.",
    "Автор игры «Пуньк!» (boop.) — Скотт Брейди. Текст и рисунки здесь наши.",
  ],
});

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
      <p>{say.intro}</p>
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
      <p>{say.pools}</p>

      <h2>{say.booping}</h2>
      <p>{say.turn}</p>
      <div class="boop-figures">
        <Figure
          caption={say.slide}
          bed="..../..g./..o."
          effects={[put("kitten", "b4"), boop(1, "kitten", "c5", "d6"), boop(0, "kitten", "c4", "d4")]}
        />
        <Figure caption={say.blocked} bed="..../.gg./...." effects={[put("kitten", "a5")]} />
        <Figure caption={say.fall} bed="..../...g/...." effects={[put("kitten", "c5"), FALL]} />
      </div>

      <h2>{say.growing}</h2>
      <p>{say.graduation}</p>
      <div class="boop-figures">
        <Figure caption={say.line} bed="..../.o../o..g" effects={[put("kitten", "c6"), LINE]} />
        <Figure caption={say.heavy} bed="..../..G./...." effects={[put("kitten", "b5")]} />
        <Figure
          caption={say.strong}
          bed="..../..g./..G."
          effects={[put("cat", "b4"), boop(1, "kitten", "c5", "d6"), boop(1, "cat", "c4", "d4")]}
        />
      </div>

      <h2>{say.winning}</h2>
      <p>{say.goal}</p>
      <div class="boop-figures">
        <Figure caption={say.three} bed="....g/.OOO./G...." won />
        <Figure caption={say.eight} bed="OO.OO/..g../OO.OO" won />
      </div>

      <h2>{say.rulingsHeading}</h2>
      <List items={say.rulings} />
      <h2>{say.controlsHeading}</h2>
      <List items={say.controls} />
      <p class="faint">{say.credit}</p>
    </div>
  );
}
