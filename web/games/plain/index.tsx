// The table of a game that brings no board of its own, and whatever a game's board module leaves out.

import type { Problem } from "../../api";
import { DEFAULT_LANGUAGE, language, t, tIfKnown } from "../../i18n";
import { gameMessage } from "../../i18n/gameMessages";
import type { GameDescription } from "../descriptions";
import type { Game } from "../game";
import { Board } from "./Board";
import { Mark, seatColour } from "./Mark";
import { announcement, movesIn } from "./narration";
import { Rules } from "./Rules";
import { capitalised, cut, type Messages } from "./words";
import "./plain.css";
import "./layout/layout.css";

/** In milliseconds, as in layout.css. */
const ANIMATION = 300;

export function plainGame(game: GameDescription): Game {
  const messages: Messages = (key, values) => gameMessage(`${game.id}.${key}`, values);
  return {
    ...game,
    Board: (props) => <Board {...props} messages={messages} />,
    Rules: () => <Rules game={game} />,
    Mark,
    seatColour,
    moves: (frame, before) => movesIn(messages, frame, before),
    announce: (frame, names, before) => announcement(movesIn(messages, frame, before), names),
    sound: ({ cause }) => (cause === "acted" ? "move" : null),
    duration: () => ANIMATION,
    explain: (problem) => refusalText(messages, problem),
  };
}

function refusalText(messages: Messages, { code, reason, params, message }: Problem): string | null {
  if (code !== "illegal" && code !== "unreadable") return null;
  const translated = messages(`error.${reason}`, params) ?? tIfKnown(`error.${reason}`, params);
  if (translated || !message) return translated ?? null;
  // The rules' own words are likely to be English.
  const own = capitalised(cut(message, 300));
  return language() === DEFAULT_LANGUAGE ? own : `${t(`error.${code}`)} ${t("common.quoted", { text: own })}`;
}
