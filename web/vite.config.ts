import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Where `make dev-page` finds the game's server. */
const GATEWAY = process.env.GATEWAY ?? "http://127.0.0.1:8000";

/** Puts boot.js inside the page, so that it runs when every other file has failed. */
const bootScript: Plugin = {
  name: "boot-script",
  apply: "build",
  transformIndexHtml() {
    const source = readFileSync(new URL("boot.js", import.meta.url), "utf8");

    return [{ tag: "script", children: source, injectTo: "head" }];
  },
};

/** Chrome has `dvh` only from 108. The styles' `--dvh` is one of them, or else one `vh`. */
const lowerDvh = {
  postcssPlugin: "lower-dvh",
  Declaration(declaration: { prop: string; value: string }) {
    if (declaration.prop === "--dvh") return;
    declaration.value = declaration.value.replace(/([\d.]+)dvh\b/g, "calc($1 * var(--dvh))");
  },
};

/** With `--mode console`, the staff's console in place of the game. */
export default defineConfig(({ mode }) => ({
  base: "./",
  root: mode === "console" ? "src/console" : ".",
  plugins: mode === "console" ? [] : [bootScript],
  css: { postcss: { plugins: [lowerDvh] } },
  server: { proxy: { "/api": GATEWAY, "/ws": { target: GATEWAY, ws: true } } },
  build: {
    outDir:
      mode === "console" ? "../../../services/ddz_console/page" : "../services/ddz_gateway/page",
    emptyOutDir: true,
    // As `browserslist` in package.json, which the linters read.
    target: ["chrome90", "safari15.4", "ios15.4", "firefox98"],
    // A page starts from one script and one style sheet, with every picture inside, because boot.js
    // can ask again only for those. So another page gets a build of its own, and shares no chunk.
    assetsInlineLimit: () => true,
    modulePreload: false,
  },
}));
