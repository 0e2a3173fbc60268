import { computed } from "@preact/signals";
import { watchCode } from "../friends/party";
import type { Table } from "../game/table";
import { dotted, number } from "../language/figures";
import type { Feature } from "../shell/feature";
import { linkTo } from "../shell/links";
import { problem } from "../shell/messages";
import { onWake, POLL_MS, poll } from "../shell/timing";
import { isOnTop } from "../shell/views";
import { tellAtTable } from "../table/TableScreen";
import { Button, Tool } from "../ui/buttons";
import { copy } from "../ui/CopyButton";
import { classes } from "../ui/classes";
import eye from "../ui/icons/eye.svg";
import { LiveTables, liveTablesPanel, openLiveTables, refreshLiveTables } from "./LiveTables";
import { WatchScreen } from "./WatchScreen";
import { startWatching, stopWatching, wakeWatch, watch, watchPanel } from "./watch";
import { say } from "./words";

const LobbyLink = () => (
  <Tool id="live-open" class="labelled" icon={eye} onClick={openLiveTables}>
    {say("watch")}
  </Tool>
);

const StrangersLink = () => (
  <Button id="live-open-as-stranger" look="plain" onClick={openLiveTables}>
    {say("watchAGame")}
  </Button>
);

function WatchByCode({ code }: { code: string }) {
  function start() {
    if (code.trim()) startWatching(code);
    else problem.value = "no_code";
  }
  return (
    <Button id="watch-code" look="green" onClick={start}>
      {say("watch")}
    </Button>
  );
}

/** Counts a table's watchers, and copies a link for more. */
function Watchers({ table }: { table: Table }) {
  // A friends' table is watched by a code, which somebody who has lost their seat no longer has.
  const target = watch.value?.target ?? (table.party ? watchCode.value : table.table);

  function copyLink() {
    if (!target || !copy(linkTo("watch", target))) return;
    tellAtTable(say("watchLinkCopied"));
  }
  return (
    <Tool
      id="watchers"
      class={classes("labelled", table.watchers > 0 && "watched")}
      icon={eye}
      label={dotted(say("watcherCount", { count: table.watchers }), say("copyWatchLink"))}
      disabled={!target || table.tournament?.scoring === "duplicate"}
      onClick={copyLink}
    >
      {number(table.watchers)}
    </Tool>
  );
}

export const watching: Feature = {
  views: [
    { ...liveTablesPanel, Dialog: LiveTables, reopen: openLiveTables, isPublic: true },
    {
      ...watchPanel,
      Screen: WatchScreen,
      table: () => watch.value?.table ?? null,
      link: () => linkTo("watch", watch.value?.target ?? ""),
      isPublic: true,
      isOnlooker: true,
    },
  ],
  slots: {
    lobbyLinks: LobbyLink,
    namingChoices: StrangersLink,
    codeChoices: WatchByCode,
    tableCorner: Watchers,
  },
  start() {
    // However the panel comes to be closed, its socket goes with it.
    computed(watchPanel.isOpen).subscribe((isOpen) => isOpen || stopWatching());
    poll(POLL_MS, () => isOnTop(liveTablesPanel.name) && refreshLiveTables());
    onWake(wakeWatch);
  },
  followLink(fragment) {
    const target = fragment.get("watch");
    if (target) startWatching(target);
  },
};
