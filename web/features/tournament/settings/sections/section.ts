import type { ComponentChildren, FunctionComponent } from "preact";
import type { Tournament } from "../../../../api";
import type { GameDescription } from "../../../../games";
import type { Settings } from "../../tournament";
import type { SettingName } from "../settings";

export interface SectionProps {
  /** As they stand, with the changes that are not yet saved. */
  settings: Settings;
  /** Absent while it is being created. */
  tournament: Tournament | undefined;
  game: GameDescription;
  change(changes: Partial<Settings>): void;
  /** The usual controls of these settings, leaving out those that do not apply or can no longer be changed. */
  fields(...names: SettingName[]): ComponentChildren;
}

/** A part of the settings form that is closed until it is asked for. Its fields keep their state meanwhile. */
export interface Section {
  title(): string;
  /** A refusal that names one of these opens the section. A setting that no section holds is under More settings. */
  holds: string[];
  /** What is chosen in it, in a few words beside the title. Empty if there is nothing to say. */
  gist?(settings: Settings): string;
  applies?(props: SectionProps): boolean;
  /** Throws a `Problem` if what was typed cannot be sent. */
  check?(props: SectionProps): void;
  Fields: FunctionComponent<SectionProps>;
}
