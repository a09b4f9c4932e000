import { dotted, t } from "../../../../i18n";
import type { Section } from "./section";

export const teams: Section = {
  title: () => t("settings.section.teams"),
  holds: ["teams", "team_best"],
  gist: ({ teams, team_best }) =>
    dotted(teams === "apart" && t("teams.gistApart"), team_best > 0 && t("teams.gistBest", { count: team_best })),
  Fields: ({ settings, fields }) => (
    <>
      <p class="faint">{t("teams.whereFrom")}</p>
      {fields("teams")}
      {settings.teams === "apart" && <p class="faint">{t(`teams.apartIn.${settings.format}`)}</p>}
      {fields("team_best")}
    </>
  ),
};
