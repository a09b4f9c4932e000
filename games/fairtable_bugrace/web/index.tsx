import "./board.css";
import "./art/art.css";
import type { BoardModule } from "/kit.js";
import { COLOURS } from "./art/Body";
import { Mark } from "./art/portraits";
import { Board } from "./Board";
import { LookPicker } from "./LookPicker";
import { lookOf } from "./looks";
import { announce, moves, sound } from "./narration";
import { Rules } from "./Rules";
import { explain } from "./refusals";
import { duration } from "./useWalk";
import type { Effect, View } from "./view";

export default {
  Board,
  Rules,
  Mark,
  seatColour: (seat, look) => COLOURS[lookOf(seat, look).species],
  LookPicker,
  moves,
  announce,
  sound,
  duration,
  explain,
} satisfies BoardModule<View, Effect>;
