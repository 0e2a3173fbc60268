// Tournaments. This folder has what the lobby and a table need, and `screens` has the rest.

import { linkStatus } from "../server/link";
import { player } from "../session/player";
import type { Feature } from "../shell/feature";
import { linkTo } from "../shell/links";
import { afterChanges } from "../shell/timing";
import { ownTable } from "../table/ownTable";
import { compareWhenAllHaveEnded, GameKind, ResultChoice, ResultMark } from "./atTable";
import { useTicks } from "./clock";
import {
  comparisonPanel,
  followTournament,
  openedId,
  openTournament,
  pagePanel,
  reopenTournament,
  wishedId,
} from "./following";
import { lazily, loadScreens, WaitingDialog, WaitingScreen } from "./lazily";
import { followListing, listing, listPanel, newPanel } from "./listing";
import { forgetNotes, noteGame } from "./notes";
import { sayProgress } from "./sayings";
import { say } from "./words";

/** It tells of the player's own next tournament, or else of the next that they could join. */
function LobbyButton() {
  useTicks();
  const all = listing.value.tournaments ?? [];
  const next = all.find(({ entered }) => entered) ?? all.find(({ joinable }) => joinable);
  return (
    <button id="tournaments-open" type="button" onClick={listPanel.open}>
      <strong>{say(next?.entered ? "yourTournament" : "tournaments")}</strong>
      <small>{next ? sayProgress(next) : say("tagline")}</small>
    </button>
  );
}

async function grantWish() {
  const id = wishedId.value;
  if (!id || !player.value) return;
  wishedId.value = "";
  openTournament(id);
  (await loadScreens())?.join(id);
}

export const tournaments: Feature = {
  views: [
    {
      ...listPanel,
      Dialog: lazily((all) => all.ListDialog, WaitingDialog),
      reopen: listPanel.open,
    },
    { ...newPanel, Dialog: lazily((all) => all.NewDialog, WaitingDialog) },
    {
      ...pagePanel,
      Screen: lazily((all) => all.Page, WaitingScreen),
      link: () => linkTo("tournament", openedId.value),
      reopen: reopenTournament,
      isPublic: true,
      // An entrant needs the socket. But the page can be read beside a game on another device.
      get isOnlooker() {
        return linkStatus.value === "replaced";
      },
    },
    {
      ...comparisonPanel,
      Dialog: lazily((all) => all.ComparisonDialog, WaitingDialog),
      isPublic: true,
    },
  ],
  slots: {
    lobbyEvents: LobbyButton,
    gameKind: GameKind,
    resultMarks: ResultMark,
    resultChoices: ResultChoice,
    career: lazily<{ player: string }>((all) => all.Places),
  },
  start() {
    followListing();
    followTournament();
    compareWhenAllHaveEnded();
    afterChanges(() => [player.value, wishedId.value], grantWish);
  },
  onFrame(frame) {
    const table = ownTable.value;
    if (!table?.tournament || (frame.type !== "table" && frame.type !== "landlord")) return;
    noteGame(table);
    loadScreens();
  },
  followLink: (fragment) => openTournament(fragment.get("tournament") ?? ""),
  pendingLink: () => (wishedId.value ? linkTo("tournament", wishedId.value) : null),
  forgetAccount() {
    listing.value = {};
    forgetNotes();
  },
};
