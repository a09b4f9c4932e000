import { games } from "../../games";
import { phrasebook } from "../../i18n";
import { useTitle } from "../../router";
import { words as common } from "./format";
import { Leaderboard } from "./Leaderboard";

const words = phrasebook({
  who: [
    "Everyone with a rated game is listed. “Play now” is rated when all at the table have accounts, and so are the tournaments of approved organisers.",
    "Здесь все, кто сыграл рейтинговую партию. В зачёт идут партии по кнопке «Играть», если у всех за столом есть аккаунты, и турниры одобренных организаторов.",
  ],
  provisional: [
    "Everyone starts from 1500. Until the tenth game a rating is provisional: it has a “?”, and is listed after the others.",
    "Все начинают с 1500. До десятой партии рейтинг предварительный: он отмечен знаком «?» и стоит после остальных.",
  ],
});

export function RatingsPage() {
  useTitle(common.ratings);
  return (
    <div class="stack">
      <h1>{common.ratings}</h1>
      <p>{words.who}</p>
      <p class="faint">{words.provisional}</p>
      <div class="leaderboards">
        {games.map((game) => (
          <Leaderboard key={game.id} game={game.id} />
        ))}
      </div>
    </div>
  );
}
