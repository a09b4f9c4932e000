import { me } from "../../api";
import { Card } from "../../components";
import { t } from "../../i18n";
import { titleOf } from "../../i18n/format";
import { heldSeats } from "./heldSeats";

/** For a player whom somebody else has signed out: the way back to the games that they were playing here. */
export function GamesLeftBehind() {
  const reader = me.use()?.id;
  const seats = heldSeats().filter(({ watched, running, player }) => watched && running && player !== reader);
  return seats.length ? (
    <Card title={t("inMyName.leftBehind")}>
      <p>{t("inMyName.leftBehindNote")}</p>
      <p class="row">
        {seats.map(({ match, game }) => (
          <a key={match} href={`/m/${match}`}>
            {titleOf(game)}
          </a>
        ))}
      </p>
    </Card>
  ) : null;
}
