import type { Rating } from "../../api/shapes";
import { counted, phrasebook } from "../../i18n";

export const words = phrasebook({
  ratings: ["Ratings", "Рейтинги"],
  rating: ["Rating", "Рейтинг"],
  provisional: ["provisional", "предварительный"],
  games: [
    (n: number) => counted(n, "rated game", "rated games"),
    (n: number) => counted(n, "рейтинговая партия", "рейтинговые партии", "рейтинговых партий"),
  ],
});

export const formatRating = ({ rating, provisional }: Rating): string => `${rating}${provisional ? "?" : ""}`;

export const signed = (change: number): string => `${change > 0 ? "+" : change < 0 ? "−" : "±"}${Math.abs(change)}`;
