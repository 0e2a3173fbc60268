// Sound, speech, vibration, notifications and a screen reader's announcements, all from the
// table's cues.

import { onCue } from "../game/shown";
import type { Feature } from "../shell/feature";
import { Switch, Tool } from "../ui/buttons";
import bell from "../ui/icons/bell.svg";
import muted from "../ui/icons/muted.svg";
import sound from "../ui/icons/sound.svg";
import vibration from "../ui/icons/vibration.svg";
import speech from "../ui/icons/voice.svg";
import { Announcer, announce } from "./Announcer";
import {
  canNotify,
  isBlocked,
  notifies,
  notify,
  startNotifying,
  switchNotifications,
} from "./notifications";
import { isMuted, playSound, unlockSound } from "./sound";
import { canVibrate, vibrate, vibrates } from "./vibration";
import { speak, speaks, voice, watchVoices } from "./voice";
import { say } from "./words";

const Switches = () => (
  <>
    <Switch id="mute" icon={isMuted.value ? muted : sound} label={say("mute")} isOn={isMuted} />
    {voice.value && <Switch id="voice" icon={speech} label={say("voice")} isOn={speaks} />}
    {canVibrate && (
      <Switch id="vibration" icon={vibration} label={say("vibration")} isOn={vibrates} />
    )}
    {canNotify && (
      <Tool
        id="notifications"
        icon={bell}
        label={say(isBlocked.value ? "notifyBlocked" : "notify")}
        aria-pressed={notifies.value}
        onClick={switchNotifications}
      />
    )}
  </>
);

export const feedback: Feature = {
  slots: { settings: Switches, overlay: Announcer },
  start() {
    for (const listener of [playSound, speak, vibrate, notify, announce]) onCue(listener);
    unlockSound();
    watchVoices();
    startNotifying();
  },
};
