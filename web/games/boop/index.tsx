import { t } from "../../i18n";
import type { Game } from "../game";
import { animationLength } from "./art/BedPieces";
import { Mark } from "./art/Cat";
import { Cover } from "./art/Cover";
import { boopedSquares } from "./art/MovePreview";
import { Board } from "./Board";
import { narrate } from "./narration";
import { Rules } from "./Rules";
import { explain } from "./refusals";
import { type Effect, ofType, type View } from "./view";
import "./art/art.css";
import "./board.css";
import "./art/motion.css";

export const boop: Game<View, Effect> = {
  id: "boop",
  title: () => t("boop.title"),
  tagline: () => t("boop.tagline"),
  seats: [2],
  modes: () => [],
  clocks: [
    { initial: 300, increment: 3 },
    { initial: 180, increment: 2 },
    { initial: 600, increment: 5 },
  ],
  firstSeatQuestion: () => t("boop.firstSeatQuestion"),
  Board,
  Rules,
  Cover,
  Mark,
  seatColour: (seat) => (seat ? "#7c89a1" : "#f0a445"),
  moves: ({ effects }) => ofType(effects, "placed").map(({ seat, move, number }) => ({ seat, text: move, number })),
  announce: ({ effects }, names) => narrate(effects, names),
  sound({ effects }) {
    if (effects.some(({ type }) => type === "graduated" || type === "won")) return "fanfare";
    if (boopedSquares(effects).length) return "bump";
    return ofType(effects, "placed").length ? "move" : null;
  },
  duration: ({ effects }) => animationLength(effects),
  explain,
};
