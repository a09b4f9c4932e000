import { useState } from "preact/hooks";
import { insist } from "../../api/request";
import { me } from "../../api/session";
import type { Ticket } from "../../api/shapes";
import { Dialog } from "../../components/Dialog";
import { type Fields, Form, Refusal, useAttempt } from "../../components/forms";
import { Looks } from "../../components/LookChoice";
import { admit, NameField } from "../../components/NameField";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { words as common } from "../../i18n/format";
import { PlayComputer } from "../bots/PlayComputer";
import { usualWish, WishChoices } from "./TableSettings";

const words = phrasebook({
  play: ["Play now", "Играть"],
  find: ["Find a game", "Найти партию"],
  create: ["Create a table", "Создать стол"],
});

export function GameCard({ game, ...on }: { game: Game; onQueued(ticket: Ticket): void; onCreate(): void }) {
  const [wish, setWish] = useState(usualWish(game));
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();

  async function join(fields: Fields) {
    await admit(fields);
    const ticket = await insist<Ticket>("POST", "queue", { game: game.id, ...wish });
    setAsking(false);
    on.onQueued(ticket);
  }

  const play = () => (me.get() && !game.LookPicker ? attempt(() => join({})) : setAsking(true));
  const cancel = (
    <button type="button" class="button" onClick={() => setAsking(false)}>
      {common.cancel}
    </button>
  );
  return (
    <section class="card game" aria-label={game.title()}>
      <div class="cover">
        <game.Cover />
      </div>
      <div class="about">
        <h2>{game.title()}</h2>
        <p class="faint">
          {game.tagline()} <a href={`/rules/${game.id}`}>{common.rules}</a>
        </p>
      </div>
      <div class="stack start">
        <WishChoices game={game} wish={wish} quick onChange={setWish} />
        <Refusal error={error} />
        <div class="row">
          <button type="button" class="button primary" onClick={play}>
            {words.play}
          </button>
          <button type="button" class="button" onClick={on.onCreate}>
            {words.create}
          </button>
        </div>
        <PlayComputer game={game} mode={wish.mode} />
      </div>
      {asking && (
        <Dialog title={game.title()} onClose={() => setAsking(false)}>
          <Form submit={words.find} onSubmit={join} beside={cancel}>
            <NameField />
            <Looks game={game} of="seat" />
          </Form>
        </Dialog>
      )}
    </section>
  );
}
