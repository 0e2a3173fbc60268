import type { Feature } from "../shell/feature";
import { Tool } from "../ui/buttons";
import cross from "../ui/icons/close.svg";
import { dismissNotice, pollNotice, savesNothing, sayNotice, takeNotice } from "./notice";
import { say } from "./words";
import "./notice.css";

function Banner() {
  const text = sayNotice();
  return (
    <>
      <p id="unsaved" class="strip" role="status">
        {savesNothing.value && say("savesNothing")}
      </p>
      <aside id="banner" hidden={!text}>
        <p id="banner-text" role="status">
          {text}
        </p>
        <Tool id="banner-close" icon={cross} label={say("dismiss")} onClick={dismissNotice} />
      </aside>
    </>
  );
}

export const notice: Feature = {
  slots: { banner: Banner },
  start: pollNotice,
  onFrame(frame) {
    if (frame.type === "welcome") takeNotice(frame.notice);
    if (frame.type === "notice") takeNotice(frame);
  },
};
