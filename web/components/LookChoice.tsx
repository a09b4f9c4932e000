import { useState } from "preact/hooks";
import { lookOf } from "../api/seats";
import type { Game } from "../games/game";
import { remember } from "../preferences";

/** The choice is remembered, and goes with every seat taken or table opened from then on. */
export function Looks({ game, of }: { game: Game; of: "seat" | "table" }) {
  const [look, setLook] = useState(lookOf(of, game.id));
  function choose(chosen: string) {
    remember(`look.${of}.${game.id}`, chosen);
    setLook(chosen);
  }
  return game.LookPicker ? <game.LookPicker of={of} look={look} onChange={choose} /> : null;
}
