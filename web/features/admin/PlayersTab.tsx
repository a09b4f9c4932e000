import { type FoundPlayer, type FoundPlayers, Problem, useQuery } from "../../api";
import { Badge, Card, Field, Icon, LoadingOrError, PlayerName, Select } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { query } from "../../router";
import { createStore } from "../../store";
import { PlayerControls, ROLES } from "../account/PlayerControls";
import { Pages, useAfterTyping } from "./lists";

const KINDS = ["account", "guest", "bot", "banned"] as const;

/** It outlasts a visit to one of the players that it found. */
const lastSearch = createStore({ text: "", only: "" });

export const playerAddress = (id: string): string => `/admin/players?id=${id}`;

export function PlayersTab() {
  const id = new URLSearchParams(query.use()).get("id");
  return id ? <OnePlayer key={id} id={id} /> : <Search />;
}

function Search() {
  const { text, only } = lastSearch.use();
  const sought = useAfterTyping(text.trim().replace(/^@|^\S*\/p\//, ""));
  const filters = new URLSearchParams({ search: sought, ...(only && { only }) });
  return (
    <Card title={t("admin.tab.players")}>
      <search class="columns">
        <Field
          label={t("admin.players.search")}
          type="search"
          autocapitalize="none"
          maxLength={100}
          value={text}
          onInput={(typed) => lastSearch.set({ text: typed.currentTarget.value, only })}
        />
        <Select
          label={t("admin.players.show")}
          options={[
            ["", t("admin.players.everyone")],
            ...[...KINDS, ...ROLES].map((kind): [string, string] => [kind, t(`admin.players.only.${kind}`)]),
          ]}
          value={only}
          onChange={(chosen) => lastSearch.set({ text, only: chosen })}
        />
      </search>
      <ul class="listing admin-list">
        <Pages<FoundPlayers>
          key={`${filters}`}
          route={(after) => `admin/players?${filters}&after=${after}`}
          rows={({ players }) => players.map((player) => <Row key={player.id} player={player} />)}
          empty={t("admin.players.none")}
        />
      </ul>
    </Card>
  );
}

function Row({ player }: { player: FoundPlayer }) {
  return (
    <li>
      <a href={playerAddress(player.id)}>
        <Icon name="person" />
        <span>
          <b>
            <PlayerName player={player} />
          </b>
          <About player={player} />
        </span>
        {player.banned && <Badge status="stopped" label={t("profile.banned")} />}
      </a>
    </li>
  );
}

const About = ({ player }: { player: FoundPlayer }) => (
  <span class="faint">
    {player.username ? <bdi>@{player.username}</bdi> : t(player.bot ? "profile.runBySite" : "common.guest")} ·{" "}
    {dotted(
      ...player.roles.map((role) => t(`profile.role.${role}`)),
      t("profile.hereSince", { date: dateOf(player.since, false) }),
    )}
  </span>
);

function OnePlayer({ id }: { id: string }) {
  const { answer, error, refresh } = useQuery<FoundPlayers>(`admin/players?search=${encodeURIComponent(id)}`);
  const player = answer?.players.find((found) => found.id === id);
  return (
    <>
      <p>
        <a href="/admin/players">{t("admin.players.back")}</a>
      </p>
      {!player ? (
        <LoadingOrError error={answer ? new Problem({ code: "not_found" }) : error} />
      ) : player.closed ? (
        <p class="card">{t("profile.accountClosed")}</p>
      ) : (
        <>
          <section class="card stack">
            <h2>
              <PlayerName player={player} />
            </h2>
            <About player={player} />
            {player.owner && (
              <p>
                {t("profile.runBy")}{" "}
                <a href={playerAddress(player.owner.id)}>
                  <bdi>{player.owner.name}</bdi>
                </a>
              </p>
            )}
            {player.banned && (
              <p class="refusal">
                {t("profile.banned")}: <bdi>{player.ban}</bdi>
              </p>
            )}
            <a href={`/p/${id}`}>{t("admin.players.profile")}</a>
          </section>
          <PlayerControls player={player} onChange={refresh} />
        </>
      )}
    </>
  );
}
