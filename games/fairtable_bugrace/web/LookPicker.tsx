import { t, useId } from "/kit.js";
import { Portrait } from "./art/portraits";
import { Ground, Prize } from "./art/scenery";
import { LOOKS, SCENERIES, sceneryOf } from "./looks";

const bugs = () =>
  LOOKS.map((look) => ({
    id: look.id,
    name: t(`bugrace.${look.robot ? "robot" : "bug"}.${look.species}`),
    picture: <Portrait look={look} />,
  }));

const sceneries = () =>
  SCENERIES.map((scenery) => ({
    id: scenery,
    name: t(`bugrace.scenery.${scenery}`),
    picture: (
      <svg class={`race-art race-${scenery}`} viewBox="-500 -160 1000 320" aria-hidden="true">
        <Ground scenery={scenery} />
        <g transform="scale(1.3)">
          <Prize scenery={scenery} />
        </g>
      </svg>
    ),
  }));

interface Props {
  of: "seat" | "table";
  look: string | null;
  onChange(look: string): void;
}

export function LookPicker({ of, look, onChange }: Props) {
  const group = useId();
  const chosen = of === "table" ? sceneryOf(look) : look;
  return (
    <fieldset class={`race-looks race-looks-${of}`}>
      <legend>{of === "seat" ? t("bugrace.yourBug") : t("bugrace.chooseScenery")}</legend>
      {(of === "seat" ? bugs() : sceneries()).map(({ id, name, picture }) => (
        <label key={id} title={name} class={id === chosen ? "chosen" : ""}>
          <input type="radio" name={group} value={id} checked={id === chosen} onChange={() => onChange(id)} />
          {picture}
          <span class={of === "seat" ? "unseen" : ""}>{name}</span>
        </label>
      ))}
    </fieldset>
  );
}
