// The viewer's move in the making: aim, put a piece down, perhaps choose a graduation, send.

import { type Controls, type Frame, useEffect, useLayoutEffect, useState } from "/kit.js";
import { confirmedBy, containing, pickedWith } from "./graduation";
import { KINDS, placement } from "./notation";
import { usePreview } from "./usePreview";
import { type Effect, type Kind, ofType, type View } from "./view";

interface Draft {
  /** The frame that it answers. */
  seq: number;
  /** Tapped once, and waiting for the second tap. */
  tapped?: string;
  put?: { square: string; kind: Kind; mustChoose: boolean };
  picked?: string[];
  sent?: string;
  failed?: boolean;
}

export type Turn = ReturnType<typeof useTurn>;

export function useTurn(frame: Frame<View, Effect>, controls: Controls<View, Effect> | null) {
  const { seq, legal } = frame;
  const [wanted, want] = useState<Kind>("kitten");
  const [pointed, point] = useState<string | null>(null);
  const [latest, setDraft] = useState<Draft>({ seq });
  const draft = latest.seq === seq ? latest : { seq };
  const { tapped, put, picked = [], sent } = draft;
  useLayoutEffect(() => setDraft({ seq }), [frame.id, seq]);

  const active = controls !== null && !sent;
  const kinds = KINDS.filter((kind) => legal.some((move) => move.startsWith(placement(kind, ""))));
  const kind = put?.kind ?? (kinds.includes(wanted) ? wanted : (kinds[0] ?? wanted));
  const movesTo = (square: string) => legal.filter((move) => move.startsWith(placement(kind, square)));
  const target = tapped ?? pointed;
  const aim = active && !put && target && movesTo(target).length ? target : null;

  const subject = put?.mustChoose ? put.square : aim;
  const answer = usePreview(frame, controls, subject && placement(kind, subject));
  const preview = answer === "failed" ? null : answer;
  const halfway = put?.mustChoose ? preview : null;
  const choices = ofType(halfway?.effects ?? [], "choose_graduation")[0]?.choices ?? [];
  const stuck = put?.mustChoose && answer === "failed";
  useEffect(() => {
    if (stuck) setDraft({ seq, failed: true });
  }, [stuck]);

  const isOpen = (square: string) => active && (put ? containing(choices, [square]) : movesTo(square)).length > 0;

  function send(move: string, from: Draft) {
    const sending = { ...from, sent: move };
    setDraft(sending);
    controls?.act(move).catch(() => setDraft((now) => (now === sending ? { seq } : now)));
  }

  function place(square: string, byTouch: boolean) {
    if (byTouch && tapped !== square) return setDraft({ seq, tapped: square });
    const [move, another] = movesTo(square);
    const down = { seq, put: { square, kind, mustChoose: another !== undefined } };
    if (move && !another) send(move, down);
    else setDraft(down);
  }

  function pick(square: string, byTouch: boolean) {
    const confirmed = confirmedBy(choices, picked, square);
    if (confirmed) return send(confirmed.move, draft);
    if (picked.includes(square)) return setDraft({ ...draft, picked: picked.filter((other) => other !== square) });
    const more = pickedWith(choices, picked, square);
    const [choice, another] = containing(choices, more);
    if (choice && !another && !byTouch) send(choice.move, draft);
    else setDraft({ ...draft, picked: more });
  }

  function cancel() {
    if (!sent) setDraft({ seq });
  }

  function press(square: string, byTouch: boolean) {
    if (isOpen(square)) (put ? pick : place)(square, byTouch);
    else if (!put) cancel();
  }

  /** The graduations to light up: the one sent, or those that the pieces picked and pointed at leave. */
  function favoured() {
    if (sent) return choices.filter(({ move }) => move === sent);
    const marked = pointed && isOpen(pointed) ? pickedWith(choices, picked, pointed) : picked;
    return marked.length ? containing(choices, marked) : [];
  }

  return {
    active,
    kind,
    kinds,
    aim,
    tapped: aim !== null && aim === tapped,
    /** What the move aimed at would do; null until the server has said. */
    forecast: aim ? (preview?.effects ?? null) : null,
    put,
    halfway,
    choosing: active && choices.length > 0,
    choices,
    picked,
    favoured: favoured(),
    failed: draft.failed ?? false,
    isOpen,
    want,
    point,
    press,
    cancel,
  };
}
