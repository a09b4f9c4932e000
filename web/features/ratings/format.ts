import type { GameRating } from "../../api";

export const formatRating = ({ rating, provisional }: Pick<GameRating, "rating" | "provisional">): string =>
  `${rating}${provisional ? "?" : ""}`;

export const signed = (change: number): string => `${change > 0 ? "+" : change < 0 ? "−" : "±"}${Math.abs(change)}`;
