import { type BoardModule, t } from "/kit.js";
import { AdviceBoard } from "./analysis/AdviceBoard";
import { analysisBoard } from "./analysis/analysisBoard";
import { animationLength } from "./art/BedPieces";
import { Mark } from "./art/Cat";
import { boopedSquares } from "./art/MovePreview";
import { narrate } from "./narration";
import { Rules } from "./Rules";
import { explain } from "./refusals";
import { type Effect, ofType, type View } from "./view";
import "./art/art.css";
import "./board.css";
import "./art/motion.css";
import "./analysis/advice.css";

export default {
  firstSeatQuestion: () => t("boop.firstSeatQuestion"),
  Board: AdviceBoard,
  Rules,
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
  analysisBoard,
  hasRemarks: true,
} satisfies BoardModule<View, Effect>;
