import type { ComponentChildren } from "preact";
import { GameCover } from "./GameCover";

interface Props {
  to: string;
  game: string;
  title: ComponentChildren;
  /** The title is shown whole, on as many lines as it takes. */
  wraps?: boolean;
  about: string;
  children: ComponentChildren;
}

/** A match or a tournament in a `listing`. Its children stand at the end of the row. */
export function ListRow(props: Props) {
  return (
    <li>
      <a href={props.to}>
        <GameCover game={props.game} />
        <span>
          <b class={props.wraps ? "" : "one-line"}>{props.title}</b>
          <span class="faint">{props.about}</span>
        </span>
        {props.children}
      </a>
    </li>
  );
}
