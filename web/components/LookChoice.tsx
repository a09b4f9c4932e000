import { useState } from "preact/hooks";
import { savedLook } from "../api";
import type { Game } from "../games";
import { setPreference } from "../preferences";

/** The choice is remembered, and goes with every seat taken or table opened from then on. */
export function LookChoice({ game, of }: { game: Game; of: "seat" | "table" }) {
  const [look, setLook] = useState(savedLook(of, game.id));
  function choose(chosen: string) {
    setPreference(`look.${of}.${game.id}`, chosen);
    setLook(chosen);
  }
  return game.LookPicker ? <game.LookPicker of={of} look={look} onChange={choose} /> : null;
}
