import { useSignal } from "@preact/signals";
import { Button } from "./buttons";
import { say } from "./words";

export const COPIED_MS = 2000;

/** Not `navigator.clipboard`, which a page on plain HTTP does not have. */
export function copy(text: string): boolean {
  const field = Object.assign(document.createElement("textarea"), {
    className: "unseen",
    readOnly: true,
    value: text,
  });
  const focused = document.activeElement;
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

export function CopyButton({ id, text, label }: { id: string; text: string; label?: string }) {
  const isCopied = useSignal(false);

  function press() {
    isCopied.value = copy(text);
    setTimeout(() => {
      isCopied.value = false;
    }, COPIED_MS);
  }
  return (
    <Button id={id} look="plain" onClick={press}>
      {isCopied.value ? say("copied") : (label ?? say("copyLink"))}
    </Button>
  );
}
