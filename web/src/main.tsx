import "./ui/styles.css";
import { FEATURES } from "./features";
import { start } from "./shell/start";

// Otherwise boot.js tries again, or says what is wrong. To start would take the game from a tab
// that works.
const root = document.documentElement;
const hasStyles = getComputedStyle(root).getPropertyValue("--gold") !== "";
if (import.meta.env.DEV || (root.classList.contains("supported") && hasStyles)) start(FEATURES);
