// The messages that games bring. They are kept apart from the site's, each under its game's name: `GAME.KEY`.

import { alsoLoadWithLanguage, DEFAULT_LANGUAGE } from ".";

type Messages = Map<string, (values?: object) => string>;

const byGame = new Map<string, Messages>();
const messagesFor = (key: string): Messages | undefined => byGame.get(key.slice(0, key.indexOf(".")));

export const gameMessage = (key: string, values: object = {}): string | undefined =>
  messagesFor(key)?.get(key)?.(values);

export const gameMessageList = (list: string): string[] =>
  [...(messagesFor(list) ?? [])].flatMap(([key, message]) => (key.startsWith(`${list}.`) ? [message()] : []));

/** Rejects only if the server is out of reach. A file that is missing or broken has no messages. */
async function fetchTexts(address: string | undefined): Promise<[string, unknown][]> {
  if (!address) return [];
  const reply = await fetch(address);
  if (!reply.ok && reply.status !== 404) throw new Error(`${address} answered ${reply.status}`);
  const text = await reply.text();
  try {
    return reply.ok ? Object.entries(JSON.parse(text)) : [];
  } catch (error) {
    console.error(address, error);
    return [];
  }
}

/** Fetches them now, and whenever the language changes. English stands in for any that a language lacks. */
export function loadGameMessages(game: string, addresses: Record<string, string>): Promise<void> {
  // By language. A page that fetches the site's messages again need not fetch these.
  const fetched: Record<string, [string, unknown][]> = {};
  async function textsIn(code: string) {
    fetched[code] ??= await fetchTexts(addresses[code]);
    return fetched[code];
  }
  return alsoLoadWithLanguage(async (code) => {
    const codes = [...new Set([DEFAULT_LANGUAGE, code])];
    const [{ compile }, ...files] = await Promise.all([
      import("./messageFormat"),
      ...codes.map(async (one) => ({ code: one, texts: await textsIn(one) })),
    ]);
    const messages = files.flatMap((file) =>
      file.texts.map(([key, text]) => [`${game}.${key}`, compile(String(text), file.code)] as const),
    );
    return () => byGame.set(game, new Map(messages));
  });
}
