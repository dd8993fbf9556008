// Bundles the job's entries with esbuild, and prints the names of the npm packages used.
import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, parse } from "node:path";
import { fileURLToPath } from "node:url";

const { modules, entries, out, constants } = JSON.parse(readFileSync(0, "utf8"));
const esbuild = createRequire(join(modules, "index.js"))("esbuild");
const site = fileURLToPath(new URL("..", import.meta.url));

// The first with popovers and color-mix, which cannot be compiled away. docs/hosting.md lists them.
const OLDEST_BROWSERS = ["chrome114", "edge114", "firefox125", "safari17", "ios17"];

// The parts of PyScript that these pages do without, and what stands in for each.
const UNUSED = [
  // Its editor, terminal and unzipper weigh megabytes.
  [/(@pyscript.core.src.plugins(.codemirror|.donkey)?|3rd-party.zip)\.js$/, "export default {}"],
  // It would compile its Python package on every visit. The runtime has that ready compiled.
  [/@pyscript.core.src.stdlib\.js$/, 'export const stdlib = "", optional = ""'],
];
const leanPyScript = {
  name: "lean-pyscript",
  setup(build) {
    for (const [filter, contents] of UNUSED) build.onLoad({ filter }, () => ({ contents }));
  },
};

// Left alone, esbuild would take a package from any node_modules above the site's folder.
const pinned = realpathSync(modules);
const pinnedPackages = {
  name: "pinned-packages",
  setup(build) {
    build.onResolve({ filter: /^[@\w]/ }, ({ path, kind, resolveDir }) => {
      const isPackage = kind !== "entry-point" && kind !== "import-rule" && !path.includes(":");
      if (!isPackage || resolveDir.startsWith(dirname(pinned))) return undefined;
      return build.resolve(path, { kind, resolveDir: dirname(pinned) });
    });
  },
};

const options = {
  absWorkingDir: site,
  tsconfigRaw: {}, // One above the site's folder could send an import anywhere.
  outdir: out,
  assetNames: "[name]",
  target: OLDEST_BROWSERS,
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
  plugins: [leanPyScript, pinnedPackages],
};

// Each entry is one file, with no shared chunks to wait for. Entries import each other by name.
const otherEntries = {
  name: "other-entries",
  setup(build) {
    build.onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) =>
      Object.values(entries).includes(join(resolveDir, path))
        ? { path: `./${basename(path)}`, external: true }
        : undefined,
    );
  },
};

const isClassic = (entry) => ["guard.js", "service-worker.js"].includes(basename(entry));
const results = await Promise.all(
  Object.entries(entries).map(([name, entry]) =>
    esbuild.build({
      ...options,
      entryPoints: { [parse(name).name]: entry },
      format: isClassic(entry) ? "iife" : "esm",
      plugins: [...options.plugins, otherEntries],
    }),
  ),
).catch(() => process.exit(1)); // esbuild has already said why.

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = inputs.map((path) => path.match(/.*node_modules\/((@[^/]+\/)?[^/]+)/)?.[1]);
console.log(JSON.stringify([...new Set(packages.filter(Boolean))]));
