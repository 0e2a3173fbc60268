// Refuses a built page that uses what one of the `browserslist` in package.json lacks. It reads the
// build's output, so whatever the build can lower is allowed, and the libraries are checked too.

import { readdirSync, readFileSync } from "node:fs";
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import stylelint from "stylelint";

/** A browser that lacks one of these loses only a nicety. */
const HARMLESS_IN_STYLES = [
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "accent-color",
  "overscroll-behavior",
  "text-size-adjust",
  "text-wrap",
].map((name) => `properties.${name}`);
/** The page asks for each of these before it uses it. */
const GUARDED_IN_SCRIPTS = [
  "Notification",
  "document.fullscreenEnabled",
  "document.fullscreenElement",
  "document.exitFullscreen",
  "navigator.userActivation",
  "navigator.vibrate",
  "trustedTypes",
];
/** Too new as well. The plugin does not see most members of an object. */
const UNKNOWN_TO_THE_PLUGIN = [
  { object: "AbortSignal" },
  ...["inert", "checkVisibility", "showPopover", "requestSubmit"].map((property) => ({ property })),
];

const { browserslist } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));

async function faultsInScript(code) {
  const eslint = new ESLint({
    overrideConfigFile: true,
    overrideConfig: [
      compat.configs["flat/recommended"],
      { rules: { "no-restricted-properties": ["error", ...UNKNOWN_TO_THE_PLUGIN] } },
      {
        settings: {
          browsers: browserslist,
          polyfills: GUARDED_IN_SCRIPTS,
          ignoreConditionalChecks: true,
        },
      },
    ],
  });
  const [{ messages }] = await eslint.lintText(code, { filePath: "page.js" });
  return messages.map(({ message }) => message);
}

async function faultsInStyles(code) {
  const allow = { features: HARMLESS_IN_STYLES, partialImplementation: true };
  const config = {
    plugins: ["stylelint-browser-compat"],
    rules: {
      "plugin/browser-compat": [true, { browserslist, allow }],
      "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    },
  };
  const { results } = await stylelint.lint({ code, config });
  return results.flatMap(({ warnings }) => warnings.map(({ text }) => text));
}

const faults = new Set();
for (const page of process.argv.slice(2)) {
  for (const name of readdirSync(`${page}/assets`)) {
    const faultsIn = name.endsWith(".css") ? faultsInStyles : faultsInScript;
    const code = readFileSync(`${page}/assets/${name}`, "utf8");
    for (const fault of await faultsIn(code)) faults.add(`${page}: ${fault}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
