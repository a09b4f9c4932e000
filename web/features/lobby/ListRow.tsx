import type { ComponentChildren } from "preact";
import { gameNamed } from "../../games";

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
  const game = gameNamed(props.game);
  return (
    <li>
      <a href={props.to}>
        <span class="mark">{game && <game.Mark seat={0} />}</span>
        <span>
          <b class={props.wraps ? "" : "one-line"}>{props.title}</b>
          <span class="faint">{props.about}</span>
        </span>
        {props.children}
      </a>
    </li>
  );
}
