import { phrasebook } from "../../../i18n";
import { phraseFor } from "../format";

/** A column's heading, the full name, and what it is. */
const tiebreaks = phrasebook({
  buchholz_cut1: [
    ["BH-1", "Buchholz Cut-1", "The opponents' scores, less the lowest. A round you chose to miss is cut first."],
    ["Бх-1", "Усечённый Бухгольц", "Очки соперников без худшего. Первым отбрасывается тур, пропущенный по своей воле."],
  ],
  buchholz: [
    ["BH", "Buchholz", "The sum of the opponents' scores."],
    ["Бх", "Бухгольц", "Сумма очков соперников."],
  ],
  sonneborn_berger: [
    ["SB", "Sonneborn-Berger", "Each opponent's score, times the points taken from them."],
    ["ЗБ", "Зоннеборн — Бергер", "Очки каждого соперника, умноженные на результат встречи с ним."],
  ],
  direct_encounter: [
    ["DE", "Direct encounter", "The games among those who are still level."],
    ["ЛВ", "Личные встречи", "Партии между теми, кто всё ещё наравне."],
  ],
  wins: [
    ["W", "Wins", "Rounds that earned as much as a win."],
    ["П", "Победы", "Туры, за которые начислено как за победу."],
  ],
  first_places: [
    ["1st", "First places", "Games finished in first place."],
    ["1-е", "Первые места", "Партии, законченные на первом месте."],
  ],
  opponents_mean: [
    ["Opp", "Opponents' mean", "The mean of the opponents' scores."],
    ["Соп", "Среднее соперников", "Среднее число очков соперников."],
  ],
  games: [
    ["G", "Games", "Of two equal scores, the one made in fewer games is ahead."],
    ["И", "Партии", "При равенстве очков выше тот, кто сыграл меньше партий."],
  ],
});

export function tiebreak(name: string) {
  const [short = name, title = name, meaning = ""] = phraseFor(tiebreaks, name) ?? [];
  return { short, title, meaning };
}
