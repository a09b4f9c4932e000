import { useState } from "preact/hooks";
import { request } from "../../api/request";
import { type Player, Problem } from "../../api/shapes";
import { useQuery } from "../../api/useQuery";
import { ActionButton } from "../../components/ActionButton";
import { CopyText } from "../../components/CopyLink";
import { Dialog } from "../../components/Dialog";
import { Checkbox, ErrorMessage, Field, type Fields, Form } from "../../components/forms";
import { PlayerName } from "../../components/PlayerName";
import { listed, phrasebook } from "../../i18n";
import { words as common, dateOf } from "../../i18n/format";

const words = phrasebook({
  title: ["Your bots", "Ваши боты"],
  about: [
    "A bot is an account for a program that you write. It signs in with a token, and is always labelled as a bot.",
    "Бот — это аккаунт для вашей программы. Он входит по токену и всегда помечен как бот.",
  ],
  username: ["The new bot's name", "Имя нового бота"],
  create: ["Create a bot", "Создать бота"],
  issue: ["New token", "Новый токен"],
  none: ["It has no token yet.", "Токенов пока нет."],
  label: ["What it is for", "Для чего он"],
  usual: ["My computer", "Мой компьютер"],
  may: ["With it the bot may", "С ним бот может"],
  make: ["Make the token", "Создать токен"],
  token: ["Token", "Токен"],
  once: ["Copy it now: it is shown only once.", "Скопируйте его сейчас: он показывается только один раз."],
  done: ["Done", "Готово"],
  revoke: ["Revoke", "Отозвать"],
  revoked: [
    (label: string) => `A program that uses “${label}” will be signed out for good.`,
    (label: string) => `Программа с токеном «${label}» навсегда потеряет доступ.`,
  ],
});

const scopes = phrasebook({
  play: ["play games", "играть партии"],
  tables: ["open tables", "открывать столы"],
  queue: ["join queues", "вставать в очередь"],
  tournaments: ["enter tournaments", "участвовать в турнирах"],
});

type Scope = keyof typeof scopes;
const SCOPES: Scope[] = ["play", "tables", "queue", "tournaments"];

interface Bot extends Player {
  tokens: { id: string; label: string; scopes: Scope[]; created_at: number }[];
}

export function OwnBots() {
  const { answer, error, refresh } = useQuery<{ bots: Bot[] }>("me/bots");
  const [issuing, setIssuing] = useState<Bot>();
  async function create(fields: Fields, form: HTMLFormElement) {
    if (!fields.bot?.trim()) throw new Problem({ code: "bad_username" });
    await request("POST", "me/bots", { username: fields.bot.trim() });
    form.reset();
    refresh();
  }
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      <p class="faint">{words.about}</p>
      <ErrorMessage error={error} />
      {answer?.bots.map((bot) => (
        <section key={bot.id} class="own-bot stack" aria-label={bot.name}>
          <div class="row spread">
            <h3>
              <a href={`/p/${bot.id}`}>
                <PlayerName player={bot} />
              </a>
            </h3>
            <button type="button" class="button" onClick={() => setIssuing(bot)}>
              {words.issue}
            </button>
          </div>
          {!bot.tokens.length && <p class="faint">{words.none}</p>}
          {bot.tokens.map((token) => (
            <div key={token.id} class="row spread">
              <div>
                <bdi>{token.label}</bdi>
                <p class="faint">
                  {dateOf(token.created_at, false)} · {listed(token.scopes.map((scope) => scopes[scope]))}
                </p>
              </div>
              <ActionButton
                label={words.revoke}
                tone="danger"
                warning={words.revoked(token.label)}
                run={() => request("DELETE", `me/bots/${bot.id}/tokens/${token.id}`).then(refresh)}
              />
            </div>
          ))}
        </section>
      ))}
      <Form submit={words.create} onSubmit={create}>
        <Field label={words.username} name="bot" autocomplete="off" autocapitalize="none" maxLength={30} />
      </Form>
      {issuing && <NewToken bot={issuing} onMade={refresh} onClose={() => setIssuing(undefined)} />}
    </section>
  );
}

function NewToken({ bot, onMade, onClose }: { bot: Bot; onMade(): void; onClose(): void }) {
  const [granted, setGranted] = useState<Scope[]>(["play"]);
  const [token, setToken] = useState<string>();
  async function make(fields: Fields) {
    if (!granted.length) throw new Problem({ code: "no_scopes" });
    const wanted = { label: fields.label?.trim() || words.usual, scopes: granted };
    setToken((await request<{ token: string }>("POST", `me/bots/${bot.id}/tokens`, wanted)).token);
    onMade();
  }
  const close = (
    <button type="button" class={token ? "button primary" : "button"} onClick={onClose}>
      {token ? words.done : common.cancel}
    </button>
  );
  return (
    <Dialog title={`${words.issue}: ${bot.name}`} onClose={onClose}>
      {token ? (
        <>
          <p class="hint" role="alert">
            {words.once}
          </p>
          <CopyText label={words.token} text={token} />
          {close}
        </>
      ) : (
        <Form submit={words.make} onSubmit={make} beside={close}>
          <Field label={words.label} name="label" placeholder={words.usual} autocomplete="off" maxLength={64} />
          <fieldset class="ticks">
            <legend>{words.may}</legend>
            {SCOPES.map((scope) => (
              <Checkbox
                key={scope}
                label={scopes[scope]}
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
