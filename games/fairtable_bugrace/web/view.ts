// What the rules send, and how to read their notation. docs/players/rules.md explains each field.

import type { Controls, Frame } from "/kit.js";

export const LEGS = ["L1", "L2", "L3", "R1", "R2", "R3"] as const;
export type Leg = (typeof LEGS)[number];
export type Part = Leg | "B";

export interface Secrets {
  pack: string[];
  hand: string[];
  kept: string | null;
  run: string | null;
  /** How many decisions in a row the clock has made. */
  time_outs: number;
}

export interface View extends Partial<Secrets> {
  mode: "family" | "expert";
  track: number;
  round: number;
  phase: "shuffle" | "draft" | "run" | "over";
  passing: "left" | "right" | "swap";
  bugs: string[];
  runs: string[];
  chosen: number[];
  finished: number[];
  retired: number[];
  seats?: Secrets[];
}

export type Effect =
  | { type: "chosen" | "finished" | "resigned" | "timed_out"; seat: number }
  | { type: "passed"; direction: View["passing"] }
  | { type: "ran"; seat: number; round: number; action: string; from: string; to: string }
  | { type: "card_played"; seat: number; card: string }
  | { type: "stepped"; seat: number; part: Part; bug: string }
  | { type: "race_over" }
  | { type: "next_steps"; card: string | null; steps: Part[]; unplayed: string[]; run: string };

export type RaceFrame = Frame<View, Effect>;
export type RaceControls = Controls<View, Effect>;

/** The section that each part is on; for the body, its rear. Fractional in mid-step. */
export type Pose = Record<Part, number>;
export const PARTS: Part[] = ["B", ...LEGS];
export const START = "1 3,2,1 3,2,1";

export function poseOf(bug = START): Pose {
  const sections = bug.split(/[ ,]/).map(Number);
  return Object.fromEntries(PARTS.map((part, index) => [part, sections[index]])) as Pose;
}

export const legsOf = (card: string): Leg[] => LEGS.filter((leg) => card.includes(leg));

/** One card of a run, and the steps taken with it. */
export interface Stride {
  card: string;
  steps: Part[];
}

export function stridesOf(run: string): Stride[] {
  return run
    .split(" ")
    .slice(1)
    .map((stride) => {
      const [card = "", steps = "-"] = stride.split(":");
      return { card, steps: steps === "-" ? [] : (steps.split(",") as Part[]) };
    });
}

export const runOf = (strides: Stride[]): string =>
  ["run", ...strides.map(({ card, steps }) => `${card}:${steps.join(",") || "-"}`)].join(" ");

/** Where steps that the server has accepted leave a bug. */
export function after(start: Pose, strides: Stride[]): Pose {
  const pose = { ...start };
  for (const part of strides.flatMap(({ steps }) => steps)) pose[part] += 1;
  return pose;
}

export const legSteps = (strides: Stride[]): number =>
  strides.flatMap(({ steps }) => steps).filter((part) => part !== "B").length;

export const unusedLegs = ({ card, steps }: Stride): Leg[] => legsOf(card).filter((leg) => !steps.includes(leg));

export const effectsOf = <Type extends Effect["type"]>(effects: Effect[], type: Type) =>
  effects.filter((effect): effect is Effect & { type: Type } => effect.type === type);

/** The seat that gets this seat's pack. */
export function receiver({ passing, bugs }: View, seat: number): number {
  return (seat + (passing === "right" ? bugs.length - 1 : 1)) % bugs.length;
}
