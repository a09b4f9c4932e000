import "./board.css";
import "./art/art.css";
import { t } from "../../i18n";
import type { Game } from "../game";
import { COLOURS } from "./art/Body";
import { Cover, Mark } from "./art/portraits";
import { Board } from "./Board";
import { LookPicker } from "./LookPicker";
import { lookOf } from "./looks";
import { announce, moves, sound } from "./narration";
import { Rules } from "./Rules";
import { explain } from "./refusals";
import { duration } from "./useWalk";
import type { Effect, View } from "./view";

export const bugrace: Game<View, Effect> = {
  id: "bugrace",
  title: () => t("bugrace.title"),
  tagline: () => t("bugrace.tagline"),
  seats: [2, 3, 4],
  modes: () => [
    { id: "family", name: t("bugrace.family") },
    { id: "expert", name: t("bugrace.expert") },
  ],
  clocks: [{ per_move: 60 }, { per_move: 30 }, { per_move: 120 }],
  hasHands: true,
  Board,
  Rules,
  Cover,
  Mark,
  seatColour: (seat, look) => COLOURS[lookOf(seat, look).species],
  LookPicker,
  moves,
  announce,
  sound,
  duration,
  explain,
};
