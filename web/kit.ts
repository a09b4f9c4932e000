// All that a game's board may import, served as /kit.js. Other people's boards rely on it: add to it, but change
// and remove nothing. docs/reference/kit.md describes each name.

import { gameMessage, gameMessageList } from "./i18n/gameMessages";

export { type ComponentChildren, Fragment, h, type Ref } from "preact";
export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { jsx, jsxs } from "preact/jsx-runtime";
export { type Frame, type Preview, Problem } from "./api";
export { Alert, Button, Dialog } from "./components";
export type { Advice, AnalysisBoard, BoardModule, BoardProps, Controls, Move, Sound } from "./games/game";
export { inOrderOfPlace } from "./games/places";
export { language, listed } from "./i18n";
export { reducedMotion } from "./preferences";

/** Each message's key, with its arguments. `make page` adds those of each game in games/. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface Messages {}

type ListKey<Key = keyof Messages> = Key extends `${infer List}.1` ? List : never;

/** `t("GAME.KEY")` is the message KEY in the game's own messages. Call it when rendering, never at import. */
export const t = <Key extends keyof Messages>(key: Key, ...[values]: Messages[Key]): string =>
  gameMessage(key, values) ?? key;

export const tIfKnown = gameMessage;

/** The messages `list.1`, `list.2` and so on. */
export const tList: (list: ListKey) => string[] = gameMessageList;
