import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Tool } from "../ui/buttons";
import cross from "../ui/icons/close.svg";
import { goBack } from "./views";
import { say } from "./words";

interface Props {
  id: string;
  title: ComponentChildren;
  /** Its X, where that is to have another id and name than usual; or null for none. */
  x?: { id: string; label: string } | null;
  children: ComponentChildren;
}

/** A modal panel. Its X, Esc and a phone's back gesture all do what Back does. */
export function Dialog({ id, title, x, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Closing it, and not just removing it, gives the focus back to the button that opened it.
    return () => shown?.close();
  }, []);

  function cancel(event: Event) {
    event.preventDefault();
    goBack();
  }

  /** A browser may close a dialog in spite of that. */
  function openAgain() {
    if (dialog.current?.isConnected && !dialog.current.open) dialog.current.showModal();
  }
  return (
    <dialog
      ref={dialog}
      id={id}
      class="panel"
      aria-labelledby={`${id}-title`}
      onCancel={cancel}
      onClose={openAgain}
    >
      {x !== null && (
        <Tool
          id={x?.id ?? `${id}-close`}
          class="corner close"
          icon={cross}
          label={x?.label ?? say("close")}
          onClick={goBack}
        />
      )}
      <h2 id={`${id}-title`}>{title}</h2>
      {children}
    </dialog>
  );
}
