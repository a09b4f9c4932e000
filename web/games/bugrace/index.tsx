import "./board.css";
import "./art/art.css";
import type { Game } from "../game";
import { Cover, Mark } from "./art/portraits";
import { Board } from "./Board";
import { words } from "./format";
import { LookPicker } from "./LookPicker";
import { announce, moves, sound } from "./narration";
import { Rules } from "./Rules";
import { explain } from "./refusals";
import { duration } from "./useWalk";
import type { Effect, View } from "./view";

export const bugrace: Game<View, Effect> = {
  id: "bugrace",
  title: () => words.title,
  tagline: () => words.tagline,
  seats: [2, 3, 4],
  modes: () => [
    { id: "family", name: words.family },
    { id: "expert", name: words.expert },
  ],
  clocks: [{ per_move: 60 }, { per_move: 30 }, { per_move: 120 }],
  hasHands: true,
  Board,
  Rules,
  Cover,
  Mark,
  LookPicker,
  moves,
  announce,
  sound,
  duration,
  explain,
};
