import type { Rating } from "../../api";

export const formatRating = ({ rating, provisional }: Rating): string => `${rating}${provisional ? "?" : ""}`;

export const signed = (change: number): string => `${change > 0 ? "+" : change < 0 ? "−" : "±"}${Math.abs(change)}`;
