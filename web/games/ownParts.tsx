// A game's own code may fail. The plain table then stands in for it, so that a fault in drawing never costs a game.

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Problem } from "../api";
import { Button } from "../components";
import { embedded } from "../embedded";
import { t } from "../i18n";
import type { BoardModule, BoardProps, Game } from "./game";

type Props = BoardProps<unknown, unknown>;

const isText = (value: unknown) => typeof value === "string";

/** `own` is the default export of the module at `address`, or null if that did not load. */
export function withOwnParts(plain: Game, own: BoardModule | null, address: string): Game {
  const StandIn = ({ onRetry, ...props }: Props & { onRetry(): void }) => (
    <>
      {!embedded && (
        <p class="hint board-failed" role="status">
          {t("board.failed")} <Button label={t("common.tryAgain")} onClick={onRetry} />
        </p>
      )}
      <plain.Board {...props} />
    </>
  );
  // A browser never asks twice for a module that failed.
  if (!own) return { ...plain, Board: (props) => <StandIn {...props} onRetry={() => location.reload()} /> };

  const { Board: Own, Mark, Rules, LookPicker, firstSeatQuestion } = own;
  return {
    ...plain,
    Board: Own ? guardedBoard(Own, StandIn, new URL(".", location.origin + address).href) : plain.Board,
    Mark: guardedComponent(Mark, plain.Mark),
    Rules: guardedComponent(Rules, plain.Rules),
    LookPicker: LookPicker && guardedComponent(LookPicker, () => null),
    firstSeatQuestion: firstSeatQuestion && guarded(firstSeatQuestion, () => "", isText),
    seatColour: guarded(own.seatColour, plain.seatColour, isText),
    moves: guarded(own.moves, plain.moves, (moves) => moves.every(({ text }) => isText(text))),
    announce: guarded(own.announce, plain.announce, isText),
    sound: guarded(own.sound, plain.sound, (sound) => [null, "move", "bump", "fanfare"].includes(sound)),
    duration: guarded(own.duration, plain.duration, Number.isFinite),
    explain: guarded(own.explain, plain.explain, (text) => text === null || isText(text)),
    analysisBoard: own.analysisBoard,
    hasRemarks: own.hasRemarks,
  };
}

function guardedBoard(
  Own: ComponentType<Props>,
  StandIn: ComponentType<Props & { onRetry(): void }>,
  folder: string,
): ComponentType<Props> {
  return function Board(props) {
    const [failed, setFailed] = useState(false);
    useErrorBoundary((error) => {
      console.error(error);
      setFailed(true);
    });
    useEffect(() => {
      // What a click's handler or a timer throws passes no error boundary.
      const thrown = ({ filename }: ErrorEvent) => filename.startsWith(folder) && setFailed(true);
      const rejected = ({ reason }: PromiseRejectionEvent) =>
        !(reason instanceof Problem) && reason?.stack?.includes(folder) && setFailed(true);
      addEventListener("error", thrown);
      addEventListener("unhandledrejection", rejected);
      return () => {
        removeEventListener("error", thrown);
        removeEventListener("unhandledrejection", rejected);
      };
    }, []);
    return failed ? <StandIn {...props} onRetry={() => setFailed(false)} /> : <Own {...props} />;
  };
}

function guardedComponent<Own extends object>(Own: ComponentType<Own> | undefined, Plain: ComponentType<Own>) {
  if (!Own) return Plain;
  return function Guarded(props: Own) {
    const [failed] = useErrorBoundary((error) => console.error(error));
    return failed ? <Plain {...props} /> : <Own {...props} />;
  };
}

function guarded<Inputs extends unknown[], Result>(
  own: ((...inputs: Inputs) => Result) | undefined,
  plain: (...inputs: Inputs) => Result,
  isUsable: (result: Result) => boolean,
) {
  if (!own) return plain;
  return (...inputs: Inputs): Result => {
    try {
      const result = own(...inputs);
      if (isUsable(result)) return result;
    } catch (error) {
      console.error(error);
    }
    return plain(...inputs);
  };
}
