import { listed, t } from "/kit.js";
import { legsOf, type Part } from "./view";

/** `L1R2` with the reader's own letters for left and right. */
export const lettered = (legs: string): string =>
  legs.replace(/[LR]/g, (side) => t("bugrace.sideLetters").charAt(+(side === "R")));

/** A letter, since a number on a racer reads as its place. */
export const bibOf = (seat: number): string => "ABCD".charAt(seat);

export const spoken = (parts: Part[]): string => listed(parts.map((part) => t(`bugrace.part.${part}`)));

export const cardName = (card: string): string => spoken(legsOf(card));
