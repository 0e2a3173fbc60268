import { useSignal } from "@preact/signals";
import { switchLanguage } from "../language/language";
import { Tool } from "../ui/buttons";
import { useEvent } from "../ui/hooks";
import fullScreen from "../ui/icons/full-screen.svg";
import settings from "../ui/icons/settings.svg";
import { Slot } from "./feature";
import { panel } from "./views";
import { say } from "./words";

export const menu = panel("menu");

/** The switches of the top bar, which the styles fold into a menu where they have no room. */
export function Settings() {
  useEvent("click", ({ target }) => {
    if (target instanceof Element && !target.closest("#menu, #menu-open")) menu.close();
  });
  return (
    <>
      <Tool
        id="menu-open"
        class="labelled"
        icon={settings}
        label={say("settings")}
        aria-controls="menu"
        aria-expanded={menu.isOpen()}
        onClick={menu.isOpen() ? menu.close : menu.open}
      >
        <span class="words">{say("settings")}</span>
      </Tool>
      <div id="menu">
        <Slot name="settings" />
        {document.fullscreenEnabled && <FullScreenSwitch />}
        <Tool id="language" label={say("switchLanguage")} onClick={switchLanguage}>
          {say("otherLanguage")}
        </Tool>
      </div>
    </>
  );
}

function FullScreenSwitch() {
  const isOn = useSignal(Boolean(document.fullscreenElement));
  useEvent("fullscreenchange", () => {
    isOn.value = Boolean(document.fullscreenElement);
  });

  function toggle() {
    menu.close();
    if (isOn.value) document.exitFullscreen();
    else document.documentElement.requestFullscreen({ navigationUI: "hide" });
  }
  return (
    <Tool
      id="full-screen"
      icon={fullScreen}
      label={say("fullScreen")}
      aria-pressed={isOn.value}
      onClick={toggle}
    />
  );
}
