// Bundles the page and the games' boards, under the root given as the argument. Nothing is written unless all succeed.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";
import { checkBrowserSupport, OLDEST_BROWSERS } from "./browsers.js";
import { cataloguePlugin, generatedFiles, readCatalogues } from "./catalogues.js";
import { buildGame, games } from "./games.js";

const root = process.argv[2];
const outdir = `${root}/services/fairtable_gateway/page`;
const catalogues = readCatalogues();
const generated = generatedFiles(catalogues);
const { outputFiles } = await build({
  entryPoints: [{ in: "web/main.tsx", out: "app" }, { in: "web/kit.ts", out: "kit" }, "web/icon.svg"],
  outdir,
  write: false,
  bundle: true,
  minify: true,
  splitting: true,
  format: "esm",
  target: OLDEST_BROWSERS,
  charset: "utf8",
  chunkNames: "chunks/[name]-[hash]",
  loader: { ".svg": "copy" },
  plugins: [cataloguePlugin(catalogues)],
});

// By itself, since a service worker cannot import chunks in every browser.
const worker = await build({
  entryPoints: [{ in: "web/features/notices/serviceWorker.ts", out: "service-worker" }],
  outdir,
  write: false,
  bundle: true,
  minify: true,
  target: OLDEST_BROWSERS,
});
outputFiles.push(...worker.outputFiles);
for (const game of games()) outputFiles.push(...(await buildGame(game, root)));

outputFiles.forEach(checkBrowserSupport);

const notices = Object.entries(catalogues).map(
  ([code, messages]) => `<span lang="${code}">${messages["language.needsJavaScript"]}</span>`,
);
const document = readFileSync("web/index.html", "utf8").replace("</noscript>", `${notices.join(" · ")}</noscript>`);

rmSync(`${outdir}/chunks`, { recursive: true, force: true });
// app.css already holds every chunk's styles.
for (const { path, text } of outputFiles.filter((file) => !/chunks\/[^/]*\.css$/.test(file.path))) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
writeFileSync(`${outdir}/index.html`, document);
cpSync("web/manifest.webmanifest", `${outdir}/manifest.webmanifest`);
cpSync("web/icons", outdir, { recursive: true });
for (const [path, text] of Object.entries(generated)) writeFileSync(path, text);
