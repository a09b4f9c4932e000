import { Button, h, t } from "/kit.js";

function Board({ frame, controls }) {
  const take = (action) =>
    h(Button, {
      label: t("take-away.take", { count: Number(action) }),
      onClick: () => controls.act(action).catch(() => {}),
    });
  return h(
    "div",
    { class: "take-away" },
    h("p", null, t("take-away.left", { count: frame.view.sticks })),
    controls && frame.legal.map(take),
  );
}

export default { Board };
