// Builds each game in games/ that has a web/ folder into its page/ folder.
import { existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";
import { OLDEST_BROWSERS } from "./browsers.js";

/** Each one's name and folder. */
export const games = () =>
  readdirSync("games")
    .filter((folder) => existsSync(`games/${folder}/web`))
    .map((folder) => ({ name: folder.replace(/^fairtable_/, ""), folder: `games/${folder}` }));

const OPTIONS = { write: false, bundle: true, minify: true, format: "esm", target: OLDEST_BROWSERS, charset: "utf8" };

/** A board reaches the page only through the kit, as one from another package must. */
const onlyTheKit = (folder, kit) => ({
  name: "kit",
  setup(build) {
    build.onResolve({ filter: /^(\/kit\.js|preact\/jsx-runtime)$/, namespace: "file" }, () => kit);
    build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
      if (!path.startsWith(`${process.cwd()}/${folder}/web/`)) throw new Error(`${folder} may import only /kit.js`);
    });
  },
});

/** The files of one game's page/ folder, as they would be under `root`. */
export async function buildGame({ folder }, root) {
  const outdir = `${root}/${folder}/page`;
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [{ in: `${folder}/web/index.tsx`, out: "board" }],
    outdir,
    plugins: [onlyTheKit(folder, { path: "/kit.js", external: true })],
  });
  return [...outputFiles, { path: `${outdir}/cover.svg`, text: await drawCover(folder) }];
}

// The cover is drawn without a browser, so its components may use nothing of the kit but JSX.
const STILL_KIT = {
  name: "still kit",
  setup(build) {
    const contents =
      "exports.jsx = exports.jsxs = (type, props) => ({ type, props }); exports.Fragment = (p) => p.children;";
    build.onLoad({ filter: /./, namespace: "kit" }, () => ({ contents }));
  },
};

/** The component that web/cover.ts exports, as an SVG file with its styles inside. */
async function drawCover(folder) {
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [`${folder}/web/cover.ts`],
    outdir: "cover",
    plugins: [onlyTheKit(folder, { path: "kit", namespace: "kit" }), STILL_KIT],
  });
  const [script, styles] = outputFiles.map(({ text }) => text);
  const { Cover } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  // A picture cannot see the page's `data-theme`, but is told its colour scheme.
  const themed = styles
    .trim()
    .replace(/:root\[data-theme=dark\] ?([^}]*\})/g, "@media (prefers-color-scheme:dark){:root$1}");
  return markup(Cover()).replace(">", ` xmlns="http://www.w3.org/2000/svg"><style>${escaped(themed)}</style>`);
}

const escaped = (text) => String(text).replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const isShown = (value) => value !== undefined && value !== null && value !== false;

function markup(node) {
  if (Array.isArray(node)) return node.map(markup).join("");
  if (!node?.type) return isShown(node) ? escaped(node) : "";
  if (typeof node.type === "function") return markup(node.type(node.props));
  const { children, ...attributes } = node.props;
  const written = Object.entries(attributes).map(([name, value]) =>
    isShown(value) ? ` ${name}="${escaped(value)}"` : "",
  );
  return `<${node.type}${written.join("")}>${markup(children)}</${node.type}>`;
}
