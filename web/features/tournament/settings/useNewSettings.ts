// A new tournament's settings: the server's defaults or a template, under the organiser's own choices.

import { useRef, useState } from "preact/hooks";
import { isSlow, type TournamentTemplate, type TournamentTemplates, useQuery } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import { type GameDescription, installedGames } from "../../../games";
import { forAnotherGame } from "../stages/terms";
import type { Settings } from "../tournament";
import { type Changes, formatsOf, type SettingName } from "./settings";

type Name = keyof Changes;

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const namesIn = (changes: Changes) => Object.keys(changes) as Name[];
const only = (changes: Changes, wanted: (name: Name) => boolean): Changes =>
  Object.fromEntries(Object.entries(changes).filter(([name]) => wanted(name as Name)));

function carriedTo(game: GameDescription, changes: Changes): Changes {
  const carries = (name: Name) =>
    name === "clock"
      ? isSlow(changes.clock)
      : name === "format"
        ? formatsOf(game).some((format) => format === changes.format)
        : name !== "options" && !SETTINGS[name as SettingName]?.duels;
  const stages = changes.stages?.map((terms) => forAnotherGame(terms, formatsOf(game)));
  return { ...only(changes, carries), ...(stages && { stages }) };
}

export function useNewSettings(first: GameDescription) {
  const [game, setGame] = useState(first);
  const [template, setTemplate] = useState<TournamentTemplate["id"] | null>(null);
  const [changes, setChanges] = useState<Changes>({});
  /** By game, the choices that could not be carried from it to another. */
  const [setAside, keepAside] = useState<Record<string, Changes>>({});
  const [resets, setResets] = useState(0);
  const { answer, error } = useQuery<TournamentTemplates>(`tournament-templates?game=${game.id}`);
  // The form stays, with all that is typed in it, while another game's answer is on its way.
  const latest = useRef(answer);
  latest.current = answer ?? latest.current;
  const offer = latest.current;

  const chosen = offer?.templates.find(({ id }) => id === template)?.settings;
  const start = chosen ?? (offer && { ...offer.defaults, ...offer.formats[changes.format ?? ""] });
  const base = start && ({ ...start, game: game.id } as Settings);
  const usual: Changes = offer?.defaults ?? {};
  const overriding = namesIn(changes).filter(
    (name) => name !== "game" && chosen && !same(base?.[name], usual[name]) && !same(base?.[name], changes[name]),
  );

  function chooseGame(next: GameDescription) {
    const carried = carriedTo(next, changes);
    keepAside({ ...setAside, [next.id]: {}, [game.id]: only(changes, (name) => !same(changes[name], carried[name])) });
    setChanges({ ...carried, ...setAside[next.id] });
    setGame(next);
  }

  function dropOverriding() {
    setChanges(only(changes, (name) => !overriding.includes(name)));
    setResets(resets + 1);
  }

  return {
    game,
    chooseGame,
    templates: offer?.templates.map(({ id }) => id) ?? [],
    template,
    setTemplate,
    base,
    changes,
    setChanges,
    /** The organiser's own choices where the template has others. */
    overriding,
    dropOverriding,
    setAside: installedGames()
      .map((other) => [other, namesIn(setAside[other.id] ?? {})] as const)
      .filter(([, all]) => all.length),
    filling: `${game.id} ${template} ${resets}`,
    waiting: !answer,
    error,
  };
}
