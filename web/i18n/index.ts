// Messages in the reader's language. Each file in locales/ is one language; build/catalogues.js compiles them.
import { languages } from "languages";
import { getPreference, setPreference } from "../preferences";
import { reloadWhenOnline } from "../reload";
import { createStore } from "../store";
import type { MessageArguments } from "./arguments";

type MessageKey = keyof typeof import("./locales/en.json");
type ListKey<Key = MessageKey> = Key extends `${infer List}.1` ? List : never;
type Language = (typeof languages)[number];
type LazyGroup = keyof Language["loadGroup"];

export const DEFAULT_LANGUAGE = "en";
export const currentLanguage = createStore(DEFAULT_LANGUAGE);
export const language = currentLanguage.get;

let messages: Record<string, (values?: object) => string> = {};
const wantedGroups = new Set<LazyGroup>();

/** Fetches more messages in a language, and gives the function that puts them in use. */
type Loader = (code: string) => Promise<() => void>;
const loaders: Loader[] = [];

/** Call it when rendering, never at import: the language can change. */
export const t = <Key extends MessageKey>(
  key: Key,
  ...[values]: Key extends keyof MessageArguments ? [MessageArguments[Key]] : []
): string => tIfKnown(key, values) ?? key;

/** For a key that the server chose, and that a newer server may choose differently. */
export const tIfKnown = (key: string, values: object = {}): string | undefined => messages[key]?.(values);

/** The messages `list.1`, `list.2` and so on. */
export const tList = (list: ListKey): string[] =>
  Object.entries(messages).flatMap(([key, message]) => (key.startsWith(`${list}.`) ? [message()] : []));

/** "A, B and C". */
export const listed = (items: string[]): string => new Intl.ListFormat(t("language.listLocale")).format(items);

const find = (tag: string | undefined) => languages.find(({ code }) => code.toLowerCase() === tag?.toLowerCase());

function wantedLanguage(): Language {
  const tag = getPreference("language") ?? navigator.language;
  return (find(tag) ?? find(tag.split("-")[0]) ?? find(DEFAULT_LANGUAGE)) as Language;
}

/** Fetches the language that the reader chose, or else their browser's. */
export async function loadLanguage(): Promise<void> {
  const { code, load, loadGroup } = wantedLanguage();
  const [catalogues, ...others] = await Promise.all([
    Promise.all([load(), ...[...wantedGroups].map((group) => loadGroup[group]())]),
    ...loaders.map((loader) => loader(code)),
  ]);
  messages = Object.assign({}, ...catalogues.map((catalogue) => catalogue.default));
  for (const putInUse of others) putInUse();
  document.documentElement.lang = code;
  currentLanguage.set(code);
}

/** Runs it now, and again before each change of language. */
export async function alsoLoadWithLanguage(loader: Loader): Promise<void> {
  loaders.push(loader);
  const { code } = wantedLanguage();
  const putInUse = await loader(code);
  // Otherwise the language has been changed meanwhile, and that change runs the loader itself.
  if (code === wantedLanguage().code) putInUse();
}

/** For a page that uses a group of messages that the first load leaves out. */
export async function withMessages<Page>(group: LazyGroup, page: Promise<Page>): Promise<Page> {
  wantedGroups.add(group);
  return (await Promise.all([page, loadLanguage()]))[0];
}

/** The header's button goes round the languages in turn. */
export const nextLanguage = (): Language =>
  languages[(languages.findIndex(({ code }) => code === language()) + 1) % languages.length] as Language;

export function switchLanguage({ code }: Language): void {
  setPreference("language", code);
  loadLanguage().catch(() => reloadWhenOnline());
}

/** "A · B · C", leaving out the parts that have nothing to say. */
export const dotted = (...parts: unknown[]): string => parts.filter(Boolean).join(" · ");
