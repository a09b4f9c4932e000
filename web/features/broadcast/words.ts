import { phrasebook } from "../../i18n";

export const words = phrasebook({
  boards: ["Boards", "Столы"],
  board: [(n: number) => `Board ${n}`, (n: number) => `Стол ${n}`],
  featured: ["Featured game", "Главная партия"],
  standings: ["Standings", "Результаты"],
});
