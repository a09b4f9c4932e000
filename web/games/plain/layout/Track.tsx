import type { LayoutTrack } from "../../../api";
import { Mark } from "../Mark";
import { Item } from "./Item";
import { type PartProps, spoken } from "./parts";

const MOST_PIECES = 6;

export const Track = ({ part, before = part, names, text, turn }: PartProps<LayoutTrack>) => (
  <ol class="plain-track">
    {part.spaces.map((space, index) => {
      const seats = space.seats ?? [];
      const owners = [...new Set(seats)].map((seat) => ({ seat, count: seats.filter((one) => one === seat).length }));
      const called = owners.map(({ seat, count }) => `${names[seat]}${count > 1 ? ` × ${count}` : ""}`);
      return (
        <li key={index}>
          <Item
            item={space}
            name={spoken(text(space.label) || String(index + 1), ...called)}
            changed={String(seats) !== String(before.spaces[index]?.seats ?? [])}
            turn={turn}
            look="plain-space"
          >
            <small class="one-line">{text(space.label)}</small>
            <span class={seats.length > 1 ? "plain-pieces several" : "plain-pieces"}>
              {seats.length <= MOST_PIECES
                ? seats.map((seat, place) => <Mark key={`${seat} ${place}`} seat={seat} />)
                : owners.map(({ seat, count }) => (
                    <b key={seat}>
                      <Mark seat={seat} />
                      {count > 1 && count}
                    </b>
                  ))}
            </span>
          </Item>
        </li>
      );
    })}
  </ol>
);
