import type { LayoutCounters } from "../../../api";
import { Owner } from "../Mark";
import { Item } from "./Item";
import { type PartProps, spoken } from "./parts";

export const Counters = ({ part, before = part, names, text, turn }: PartProps<LayoutCounters>) => (
  <ul class="plain-counters">
    {part.counters.map((counter, index) => (
      <li key={index}>
        <Item
          item={counter}
          name={spoken(names[counter.seat ?? -1], text(counter.label), text(counter.value))}
          changed={counter.value !== before.counters[index]?.value}
          turn={turn}
          look="plain-counter"
        >
          {typeof counter.seat === "number" && <Owner seat={counter.seat} names={names} />}
          {counter.label && <bdi class="one-line">{text(counter.label)}</bdi>}
          <b>{text(counter.value)}</b>
        </Item>
      </li>
    ))}
  </ul>
);
