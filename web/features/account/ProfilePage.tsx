import { useState } from "preact/hooks";
import { me, type PastMatch, type PastMatches, type Profile, site, useQuery } from "../../api";
import {
  Button,
  ErrorMessage,
  isHouse,
  LinkButton,
  nameOf,
  PageStatus,
  PlayerName,
  SignInFirst,
  useMustSignIn,
} from "../../components";
import { installedGames } from "../../games";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { useTitle } from "../../router";
import { NewTable } from "../lobby/NewTable";
import { MatchRow } from "../lobby/TableList";
import { signed } from "../ratings/format";
import { PlayerRatings } from "../ratings/PlayerRatings";
import { PlayerControls } from "./PlayerControls";
import { RecoveryCodes } from "./RecoveryCodes";

export function ProfilePage({ id }: { id: string }) {
  const { answer: player, error, refresh } = useQuery<Profile>(`players/${id}`);
  const reader = me.use();
  const own = reader?.id === id;
  const admin = reader?.roles.includes("admin");
  const { signups_open } = site.use();
  const mustSignIn = useMustSignIn();
  const [challenging, setChallenging] = useState(false);
  const [game] = installedGames();
  useTitle(player && nameOf(player));
  if (!player) return <PageStatus error={error} />;
  if (player.closed) return <h1 class="card reading">{t("profile.accountClosed")}</h1>;
  return (
    <div class="stack reading">
      <div class="card row spread">
        <div>
          <h1>
            <PlayerName player={player} />
          </h1>
          <p class="faint">
            {player.username ? <bdi>@{player.username}</bdi> : isHouse(id) ? t("profile.runBySite") : t("common.guest")}{" "}
            · {t("profile.hereSince", { date: dateOf(player.since, false) })}
          </p>
          {player.owner && (
            <p>
              {t("profile.runBy")}{" "}
              <a href={`/p/${player.owner.id}`}>
                <bdi>{player.owner.name}</bdi>
              </a>
            </p>
          )}
          {player.banned && <p class="refusal">{t("profile.banned")}</p>}
          {player.roles.length > 0 && <p>{player.roles.map((role) => t(`profile.role.${role}`)).join(" · ")}</p>}
        </div>
        {!isHouse(id) && !own && !player.banned && (
          <SignInFirst>
            <Button label={t("profile.challenge")} tone="primary" onClick={() => setChallenging(true)} />
          </SignInFirst>
        )}
        {challenging && game && !mustSignIn && (
          <NewTable game={game} rival={player} onClose={() => setChallenging(false)} />
        )}
        {own && (
          <div class="row">
            {admin && <LinkButton label={t("site.admin")} href="/admin" />}
            <LinkButton label={t("common.disputes")} href="/cases" />
            {!player.username && <LinkButton label={t("account.saveName")} href="/account" />}
            <LinkButton
              label={t(
                player.username ? "profile.accountSettings" : signups_open ? "common.createOrSignIn" : "common.signIn",
              )}
              tone={player.username ? "" : "primary"}
              href="/account"
            />
          </div>
        )}
      </div>
      {own && player.username && <RecoveryCodes username={player.username} onlyIfNeeded />}
      {admin && <PlayerControls key={id} player={player} onChange={refresh} />}
      <PlayerRatings player={id} />
      <section class="card stack">
        <h2>{t("profile.gamesPlayed")}</h2>
        <ul class="listing">
          <History player={id} before={null} />
        </ul>
      </section>
    </div>
  );
}

/** One page of games, and the pages after it once they are asked for. */
function History({ player, before }: { player: string; before: string | null }) {
  const route = `players/${player}/matches?limit=20${before ? `&before=${encodeURIComponent(before)}` : ""}`;
  const { answer, error } = useQuery<PastMatches>(route);
  const [more, setMore] = useState(false);
  if (!answer) return <li>{error ? <ErrorMessage error={error} /> : t("common.loading")}</li>;
  if (!answer.matches.length && !before) return <li class="faint">{t("profile.noGames")}</li>;
  return (
    <>
      {answer.matches.map((match) => (
        <MatchRow
          key={match.id}
          to={`/m/${match.id}/replay`}
          game={match.game}
          players={match.players}
          about={dotted(dateOf(match.ended_at), match.private && t("common.unlisted"))}
          end={outcome(match, player) + (match.rating_change === null ? "" : ` ${signed(match.rating_change)}`)}
        />
      ))}
      {answer.next &&
        (more ? (
          <History player={player} before={answer.next} />
        ) : (
          <li>
            <Button label={t("common.showEarlierGames")} onClick={() => setMore(true)} />
          </li>
        ))}
    </>
  );
}

function outcome({ places, players }: PastMatch, player: string): string {
  const place = places?.[players.findIndex(({ id }) => id === player)];
  if (!places || !place) return t("result.none");
  if (places.length > 2) return t("result.place", { place });
  return places[0] === places[1] ? t("result.draw") : place === 1 ? t("result.won") : t("result.lost");
}
