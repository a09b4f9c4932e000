import { t } from "/kit.js";
import type { Piece } from "./view";

export const colourOf = (seat: number) => (seat ? "grey" : "orange");

export const sideNames = (): string[] => [t("boop.side.orange"), t("boop.side.grey")];

export const pieceName = ({ seat, piece }: Piece): string => t(`boop.piece.${piece}`, { colour: colourOf(seat) });

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
