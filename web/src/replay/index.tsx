import { isDaily, isPractice, type Table } from "../game/table";
import type { Feature } from "../shell/feature";
import { Tool } from "../ui/buttons";
import icon from "../ui/icons/history.svg";
import { ReplayScreen } from "./ReplayScreen";
import {
  linkToStep,
  mySeat,
  openParReplay,
  openReplay,
  playBackWhenAsked,
  replayPanel,
} from "./replay";
import { say } from "./words";

function ReplayButton({ table }: { table: Table }) {
  // Practice that is quit leaves no record.
  if (isPractice(table) && !isDaily(table) && table.outcome?.reason === "aborted") return null;
  // A duplicate deal has none until every table has ended it. Its comparison leads there.
  if (table.tournament?.scoring === "duplicate") return null;
  return (
    <Tool
      id="replay-open"
      class="corner"
      icon={icon}
      label={say("replay")}
      onClick={() => openReplay(table.table)}
    />
  );
}

export const replay: Feature = {
  views: [
    { ...replayPanel, Screen: ReplayScreen, link: linkToStep, isPublic: true, isOnlooker: true },
  ],
  slots: { resultCorners: ReplayButton },
  start: playBackWhenAsked,
  followLink(fragment) {
    const at = (Number.parseInt(fragment.get("move") ?? "", 10) || 1) - 1;
    const [table, parsTable] = [fragment.get("game"), fragment.get("par")];
    if (table) openReplay(table, at);
    else if (parsTable) openParReplay(parsTable, at);
  },
  forgetAccount() {
    mySeat.value = null;
  },
};
