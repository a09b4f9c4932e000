import { useEffect, useState } from "preact/hooks";
import { requestWithRetry } from "../../api/request";
import { me } from "../../api/session";
import { Problem } from "../../api/shapes";
import { ErrorMessage, Form } from "../../components/forms";
import { LoadingOrError } from "../../components/longTables";
import { ensureSession } from "../../components/NameField";
import { phrasebook } from "../../i18n";
import { navigate } from "../../router";
import type { Named } from "./shapes";
import type { LiveTournament } from "./useTournament";

const words = phrasebook({
  welcome: [(name: string) => `Welcome, ${name}`, (name: string) => `Добро пожаловать, ${name}`],
  enter: ["That is me: take my place", "Это я: занять своё место"],
  device: ["Use the device that you will play on.", "Откройте ссылку там, где будете играть."],
  signedIn: [
    (name: string) => `This browser is signed in as ${name}, who will take this place.`,
    (name: string) => `В этом браузере выполнен вход: ${name}. Место достанется этому игроку.`,
  ],
  moved: [
    "This link has been opened before. Going on moves your place to this browser.",
    "Эту ссылку уже открывали. Если продолжить, ваше место перейдёт в этот браузер.",
  ],
  account: ["I have an account: sign in first", "У меня есть аккаунт: сначала войти"],
  look: ["See the tournament", "Посмотреть турнир"],
});

/** A personal link. It takes one press, so that a director who tries a link does not use it up. */
export function AcceptInvitation({ tournament }: { tournament: LiveTournament }) {
  const player = me.use();
  const [link, setLink] = useState(location.hash.slice(1));
  const [got, setGot] = useState<{ invited?: Named & { claimed: boolean }; error?: unknown }>({});
  const { invited, error } = got;
  const home = `/t/${tournament.id}`;
  const mine = invited !== undefined && invited.number === tournament.you?.entrant?.number;

  useEffect(() => {
    const changed = () => setLink(location.hash.slice(1));
    addEventListener("hashchange", changed);
    return () => removeEventListener("hashchange", changed);
  }, []);
  useEffect(() => {
    requestWithRetry<Named & { claimed: boolean }>("POST", `tournaments/${tournament.id}/invitation`, { link }).then(
      (invited) => setGot({ invited }),
      (error) => setGot({ error: error.code === "invalid" ? new Problem({ code: "bad_link" }) : error }),
    );
  }, [link]);
  useEffect(() => {
    if (mine) navigate(home, true);
  }, [mine]);

  if (mine || (!invited && !error)) return <LoadingOrError error={null} />;
  return (
    <section class="card stack narrow">
      {invited && <h2>{words.welcome(invited.name)}</h2>}
      {invited ? (
        <Form
          submit={words.enter}
          onSubmit={() => ensureSession({ name: invited.name }).then(() => tournament.send("entrants", { link }))}
        >
          <p>{player && player.name !== invited.name ? words.signedIn(player.name) : words.device}</p>
          {invited.claimed && <p class="hint">{words.moved}</p>}
        </Form>
      ) : (
        <ErrorMessage error={error} />
      )}
      {invited && !player?.username && <a href={`/account?then=${home}/join#${link}`}>{words.account}</a>}
      <a href={home}>{words.look}</a>
    </section>
  );
}
