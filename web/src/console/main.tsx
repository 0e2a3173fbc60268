// The staff's console. It is built apart from the game, so players never load any of it.

import { effect } from "@preact/signals";
import { render } from "preact";
import { language } from "../language/language";
import { App } from "./App";
import { say, siteName } from "./words";
import "./console.css";

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
  document.title = `${say("console")} · ${siteName()}`;
});
render(<App />, document.body);
