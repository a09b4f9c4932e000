import { useEffect, useState } from "preact/hooks";
import { type Invitation, me, Problem, startSession, usePostQuery } from "../../api";
import { useWindowEvent } from "../../browser";
import {
  ErrorMessage,
  ensureSession,
  Form,
  LoadingOrError,
  PrivacyLink,
  SignInFirst,
  useMustSignIn,
} from "../../components";
import { t } from "../../i18n";
import { navigate } from "../../router";
import { useLinksAdmitGuests } from "./useLinksAdmitGuests";
import type { LiveTournament } from "./useTournament";

/** A personal link. It takes one press, so that a director who tries a link does not use it up. */
export function AcceptInvitation({ tournament }: { tournament: LiveTournament }) {
  const player = me.use();
  const [link, setLink] = useState(location.hash.slice(1));
  const { answer, error } = usePostQuery<Invitation>(`tournaments/${tournament.id}/invitation`, { link });
  const invited = error ? undefined : answer;
  const home = `/t/${tournament.id}`;
  const mine = invited !== undefined && invited.number === tournament.you?.entrant?.number;
  const later = invited?.next_evening;
  const [mustSignIn, admitted] = [useMustSignIn(), useLinksAdmitGuests(tournament)];
  const keptOut = mustSignIn && !admitted;

  async function accept(name: string) {
    if (player) await ensureSession({ name });
    else await startSession("guests", { name, personal_link: { tournament: tournament.id, link } });
    await tournament.enter({ link });
  }

  useWindowEvent("hashchange", () => setLink(location.hash.slice(1)));
  useEffect(() => {
    if (later) navigate(`/t/${later}/join#${link}`, true);
    else if (mine) navigate(home, true);
  }, [mine, later]);

  if (mine || later || (!invited && !error)) return <LoadingOrError error={null} />;
  return (
    <section class="card stack narrow">
      {invited && <h2>{t("invitation.welcome", { name: invited.name })}</h2>}
      {invited && keptOut ? (
        <SignInFirst then={`${home}/join#${link}`} />
      ) : invited ? (
        <Form submit={t("invitation.accept")} onSubmit={() => accept(invited.name)}>
          <p>
            {player && player.name !== invited.name
              ? t("invitation.signedInNote", { name: player.name })
              : t("invitation.deviceNote")}
          </p>
          {invited.claimed && <p class="hint">{t("invitation.alreadyOpened")}</p>}
          {!player && <PrivacyLink />}
        </Form>
      ) : (
        <ErrorMessage error={Object(error).code === "invalid" ? new Problem({ code: "bad_link" }) : error} />
      )}
      {invited && !keptOut && !player?.username && (
        <a href={`/account?then=${home}/join#${link}`}>{t("invitation.signInFirst")}</a>
      )}
      <a href={home}>{t("invitation.seeTournament")}</a>
    </section>
  );
}
