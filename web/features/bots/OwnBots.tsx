import { useState } from "preact/hooks";
import { type Bot, type Bots, type IssuedBotToken, Problem, request, useQuery } from "../../api";
import {
  ActionButton,
  Button,
  Card,
  Checkbox,
  CopyText,
  Dialog,
  ErrorMessage,
  Field,
  type Fields,
  Form,
  PlayerName,
} from "../../components";
import { listed, t } from "../../i18n";
import { dateOf } from "../../i18n/format";

const SCOPES = ["play", "tables", "queue", "tournaments"] as const;
type Scope = (typeof SCOPES)[number];

export function OwnBots() {
  const { answer, error, refresh } = useQuery<Bots>("me/bots");
  const [issuing, setIssuing] = useState<Bot>();
  async function create(fields: Fields, form: HTMLFormElement) {
    if (!fields.bot?.trim()) throw new Problem({ code: "bad_username" });
    await request("POST", "me/bots", { username: fields.bot.trim() });
    form.reset();
    refresh();
  }
  return (
    <Card title={t("bots.yourBots")}>
      <p class="faint">{t("bots.intro")}</p>
      <ErrorMessage error={error} />
      {answer?.bots.map((bot) => (
        <section key={bot.id} class="own-bot stack" aria-label={bot.name}>
          <div class="row spread">
            <h3>
              <a href={`/p/${bot.id}`}>
                <PlayerName player={bot} />
              </a>
            </h3>
            <Button label={t("bots.newToken")} onClick={() => setIssuing(bot)} />
          </div>
          {!bot.tokens.length && <p class="faint">{t("bots.noTokens")}</p>}
          {bot.tokens.map((token) => (
            <div key={token.id} class="row spread">
              <div>
                <bdi>{token.label}</bdi>
                <p class="faint">
                  {dateOf(token.created_at, false)} · {listed(token.scopes.map((scope) => t(`bots.scope.${scope}`)))}
                </p>
              </div>
              <ActionButton
                label={t("bots.revoke")}
                tone="danger"
                warning={t("bots.revokeWarning", { label: token.label })}
                run={() => request("DELETE", `me/bots/${bot.id}/tokens/${token.id}`).then(refresh)}
              />
            </div>
          ))}
        </section>
      ))}
      <Form submit={t("bots.createBot")} onSubmit={create}>
        <Field label={t("bots.newBotName")} name="bot" autocomplete="off" autocapitalize="none" maxLength={30} />
      </Form>
      {issuing && <NewToken bot={issuing} onMade={refresh} onClose={() => setIssuing(undefined)} />}
    </Card>
  );
}

function NewToken({ bot, onMade, onClose }: { bot: Bot; onMade(): void; onClose(): void }) {
  const [granted, setGranted] = useState<Scope[]>(["play", "tournaments"]);
  const [token, setToken] = useState<string>();
  async function make(fields: Fields) {
    if (!granted.length) throw new Problem({ code: "no_scopes" });
    const wanted = { label: fields.label?.trim() || t("bots.defaultTokenLabel"), scopes: granted };
    setToken((await request<IssuedBotToken>("POST", `me/bots/${bot.id}/tokens`, wanted)).token);
    onMade();
  }
  return (
    <Dialog title={`${t("bots.newToken")}: ${bot.name}`} onClose={onClose}>
      {token ? (
        <>
          <p class="hint" role="alert">
            {t("bots.tokenShownOnce")}
          </p>
          <CopyText label={t("bots.token")} text={token} />
          <Button label={t("bots.done")} tone="primary" onClick={onClose} />
        </>
      ) : (
        <Form submit={t("bots.makeToken")} onSubmit={make} onCancel={onClose}>
          <Field
            label={t("bots.tokenLabel")}
            name="label"
            placeholder={t("bots.defaultTokenLabel")}
            autocomplete="off"
            maxLength={64}
          />
          <fieldset class="ticks">
            <legend>{t("bots.tokenScopes")}</legend>
            {SCOPES.map((scope) => (
              <Checkbox
                key={scope}
                label={t(`bots.scope.${scope}`)}
                checked={granted.includes(scope)}
                onChange={(on) => setGranted(SCOPES.filter((one) => (one === scope ? on : granted.includes(one))))}
              />
            ))}
          </fieldset>
        </Form>
      )}
    </Dialog>
  );
}
