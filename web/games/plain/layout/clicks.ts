// Which clicks make which action. The rule is stated in libs/fairtable_rules/layout.py.

/** Each action with its clicks, in order. */
export type Routes = { action: string; clicks: string[] }[];

const DIGITS = /^\p{Nd}{2}$/u;
const LETTERS = /^\p{L}+$/u;

export function routesOf(actions: string[], offered: string[]): Routes {
  const known = new Set(offered);
  const lengths = [...new Set(offered.map((click) => click.length))].sort((one, other) => other - one);
  return actions.map((action) => {
    const clicks = [];
    for (let at = 0; at < action.length; ) {
      const click = lengths
        .map((length) => action.slice(at, at + length))
        .find((piece) => known.has(piece) && standsWhole(action, at, piece));
      if (click) clicks.push(click);
      at += click?.length || 1;
    }
    return { action, clicks };
  });
}

function standsWhole(action: string, at: number, click: string): boolean {
  const cuts = (edge: number) => {
    const pair = action.charAt(edge - 1) + action.charAt(edge);
    return pair.length === 2 && (DIGITS.test(pair) || (LETTERS.test(click) && LETTERS.test(pair)));
  };
  return !cuts(at) && !cuts(at + click.length);
}

/** After these clicks: those that may come next, and the actions that need no more. */
export function choicesAfter(routes: Routes, made: string[]): { open: Set<string>; whole: string[] } {
  const left = routes.filter(({ clicks }) => made.every((click, index) => clicks[index] === click));
  return {
    open: new Set(left.flatMap(({ clicks }) => clicks.slice(made.length, made.length + 1))),
    whole: left.filter(({ clicks }) => clicks.length === made.length).map(({ action }) => action),
  };
}
