// Bundles the job's entries with esbuild, and prints the names of the npm packages used.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const { modules, entries, out, constants } = JSON.parse(readFileSync(0, "utf8"));
const esbuild = createRequire(join(modules, "index.js"))("esbuild");
const site = fileURLToPath(new URL("..", import.meta.url));

// PyScript's editor, terminal, unzipper and so on weigh megabytes, and these pages use none of them.
const withoutPyScriptPlugins = {
  name: "without-pyscript-plugins",
  setup(build) {
    const filter = /(@pyscript.core.src.plugins(.codemirror|.donkey)?|3rd-party.zip)\.js$/;
    build.onLoad({ filter }, () => ({ contents: "export default {}" }));
  },
};

const options = {
  absWorkingDir: site,
  nodePaths: [modules],
  outdir: out,
  entryNames: "[name]",
  assetNames: "[name]",
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: "none", // licences.txt has them in full.
  logLevel: "error",
  loader: { ".woff2": "file", ".svg": "dataurl" },
  external: ["node:*", "ws"], // Pyodide imports these only under Node.
  alias: {
    "@webreflection/idb-map": "./scripts/boot/no-storage.js",
    "@webreflection/idb-map/sync": "./scripts/boot/no-storage.js",
  },
  define: Object.fromEntries(Object.entries(constants).map(([k, v]) => [k, JSON.stringify(v)])),
  plugins: [withoutPyScriptPlugins],
};

// Each entry is one file, with no shared chunks to wait for. Entries import each other by name.
const otherEntries = {
  name: "other-entries",
  setup(build) {
    build.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) =>
      entries.includes(join(resolveDir, path))
        ? { path: `./${basename(path)}`, external: true }
        : undefined,
    );
  },
};

const isClassic = (entry) => ["guard.js", "service-worker.js"].includes(basename(entry));
const results = await Promise.all(
  entries.map((entry) =>
    esbuild.build({
      ...options,
      entryPoints: [entry],
      format: isClassic(entry) ? "iife" : "esm",
      plugins: [...options.plugins, otherEntries],
    }),
  ),
).catch(() => process.exit(1)); // esbuild has already said why.

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = inputs.map((path) => path.match(/.*node_modules\/((@[^/]+\/)?[^/]+)/)?.[1]);
console.log(JSON.stringify([...new Set(packages.filter(Boolean))]));
