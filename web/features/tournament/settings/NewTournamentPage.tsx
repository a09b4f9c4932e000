import { useState } from "preact/hooks";
import { me, type PageTexts, Problem, randomText, requestWithRetry, site, type Tournament } from "../../../api";
import { Button, ErrorMessage, LoadingOrError, RadioGroup, SignInButton } from "../../../components";
import { type GameDescription, gameList } from "../../../games";
import { listed, t, tIfKnown } from "../../../i18n";
import { navigate, useTitle } from "../../../router";
import { GameChoice } from "../../lobby/TableSettings";
import { PageFields } from "../page/PageFields";
import { Fold } from "./Fold";
import { SettingsForm } from "./SettingsForm";
import { formatsOf } from "./settings";
import { useNewSettings } from "./useNewSettings";

export function NewTournamentPage() {
  const [player, { guests_open }] = [me.use(), site.use()];
  const { games, error } = gameList.use();
  const first = games?.find((game) => formatsOf(game).length);
  useTitle(t("tournament.newTournament"));
  return (
    <div class="card stack settings-form">
      <h1>{t("tournament.newTournament")}</h1>
      {player?.username ? (
        first ? (
          <NewTournamentForm first={first} approved={player.roles.includes("organiser")} />
        ) : games ? (
          <p>{t("lobby.noGames")}</p>
        ) : (
          <LoadingOrError error={error} />
        )
      ) : (
        <>
          <p>{t(guests_open ? "tournament.accountNeeded" : "tournament.accountNeededByAll")}</p>
          <SignInButton />
        </>
      )}
    </div>
  );
}

function NewTournamentForm({ first, approved }: { first: GameDescription; approved: boolean }) {
  const chosen = useNewSettings(first);
  const [key] = useState(randomText);
  const [texts, setTexts] = useState<Partial<PageTexts>>({});
  const [textFault, setTextFault] = useState<unknown>();

  async function create(settings: object) {
    const hasPage = Object.values(texts).some((text) => text.trim());
    const body = { ...settings, game: chosen.game.id, template: chosen.template, key };
    setTextFault(undefined);
    try {
      // Texts that would be refused must not leave a tournament behind.
      if (hasPage) await requestWithRetry("POST", "page-previews", texts);
      const { id } = await requestWithRetry<Tournament>("POST", "tournaments", body);
      if (hasPage) await requestWithRetry("PATCH", `tournaments/${id}/page`, texts);
      navigate(`/t/${id}/desk`, true);
    } catch (error) {
      if (error instanceof Problem && error.reason === "nested_too_deep") return setTextFault(error);
      // An earlier press created it, and its answer was lost.
      throw error instanceof Problem && error.code === "key_reused" ? new Problem({ code: "already_created" }) : error;
    }
  }

  if (!chosen.base) return <LoadingOrError error={chosen.error} />;
  return (
    <SettingsForm
      game={chosen.game}
      base={chosen.base}
      changes={chosen.changes}
      onChange={chosen.setChanges}
      filling={chosen.filling}
      waiting={chosen.waiting}
      approved={approved}
      submit={t("tournament.createTournament")}
      onSubmit={create}
      top={<GameAndTemplate chosen={chosen} />}
      extra={
        <Fold title={t("eventPage.title")} error={textFault}>
          <PageFields texts={texts} onChange={setTexts} />
          <p class="faint">{t("eventPage.pictureLater")}</p>
        </Fold>
      }
    >
      {!approved && <p class="faint">{t("tournament.willNotBeRated")}</p>}
    </SettingsForm>
  );
}

const labelsOf = (names: string[]) =>
  listed(names.map((name) => tIfKnown(`settings.label.${name}`) ?? tIfKnown(`settings.section.${name}`) ?? name));

function GameAndTemplate({ chosen }: { chosen: ReturnType<typeof useNewSettings> }) {
  return (
    <>
      <GameChoice value={chosen.game} onChange={chosen.chooseGame} />
      <ErrorMessage error={chosen.error} />
      {chosen.setAside.map(([game, names]) => (
        <p key={game.id} class="hint">
          {t("settings.setAside", { game: game.title(), names: labelsOf(names) })}
        </p>
      ))}
      <RadioGroup
        label={t("settings.templateChoice")}
        options={[null, ...chosen.templates].map((id) => [id, t(`settings.template.${id ?? "none"}`)])}
        value={chosen.template}
        onChange={chosen.setTemplate}
      />
      {chosen.overriding.length > 0 && (
        <div class="hint row spread">
          <p>{t("settings.ownChoicesStay", { names: labelsOf(chosen.overriding) })}</p>
          <Button label={t("settings.useTemplates")} onClick={chosen.dropOverriding} />
        </div>
      )}
    </>
  );
}
