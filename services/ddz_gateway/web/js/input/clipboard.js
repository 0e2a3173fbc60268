import { make } from "../draw/dom.js";
import { update } from "../state/store.js";

const COPIED_MS = 2000;

/** Not `navigator.clipboard`, which a page on plain HTTP does not have. @param {string} text */
export function copy(text) {
  const field = /** @type {HTMLTextAreaElement} */ (
    make("textarea", { class: "unseen", readonly: "" }, text)
  );
  const focused = document.activeElement;
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  update({ copied: document.execCommand("copy") });
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  setTimeout(() => update({ copied: false }), COPIED_MS);
}
