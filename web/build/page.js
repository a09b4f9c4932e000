// Bundles the page into the folder given as the argument. Nothing is written unless the whole build succeeds.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { checkBrowserSupport, OLDEST_BROWSERS } from "./browsers.js";
import { cataloguePlugin, generatedFiles, readCatalogues } from "./catalogues.js";

const outdir = process.argv[2];
const catalogues = readCatalogues();
const { outputFiles } = await build({
  entryPoints: [{ in: "web/main.tsx", out: "app" }, "web/icon.svg"],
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

outputFiles.forEach(checkBrowserSupport);

const notices = Object.entries(catalogues).map(
  ([code, messages]) => `<span lang="${code}">${messages["language.needsJavaScript"]}</span>`,
);
const document = readFileSync("web/index.html", "utf8").replace("</noscript>", `${notices.join(" · ")}</noscript>`);

rmSync(`${outdir}/chunks`, { recursive: true, force: true });
mkdirSync(`${outdir}/chunks`, { recursive: true });
// app.css already holds every chunk's styles.
for (const { path, contents } of outputFiles) if (!/chunks\/[^/]*\.css$/.test(path)) writeFileSync(path, contents);
writeFileSync(`${outdir}/index.html`, document);
for (const [path, text] of Object.entries(generatedFiles(catalogues))) writeFileSync(path, text);
