// Tables for friends, which are reached by a code and keep a score.

import { isUnderWay } from "../game/table";
import { request } from "../server/link";
import { stage } from "../session/session";
import type { Feature } from "../shell/feature";
import { linkTo } from "../shell/links";
import { isAtTable, ownTable } from "../table/ownTable";
import { Button } from "../ui/buttons";
import { FriendsDialog } from "./FriendsDialog";
import { followInvitations, invitation, invite } from "./invitation";
import { PartyScreen } from "./PartyScreen";
import {
  askToLeave,
  friendsPanel,
  loseParty,
  party,
  sheetPanel,
  takeParty,
  watchCode,
} from "./party";
import { RematchWish, ResultChoices, Total } from "./resultParts";
import { Sheet } from "./Sheet";
import { say } from "./words";

const FriendsButton = () => (
  <Button id="friends-open" look="blue" onClick={friendsPanel.open}>
    {say("friends")}
  </Button>
);

/** Somebody who has walked away from a game is in the lobby, which offers them the way back. */
const isAtParty = () =>
  stage.value === "entered" &&
  party.value !== null &&
  (isAtTable.value || !isUnderWay(ownTable.value));

export const friends: Feature = {
  views: [
    { name: "party", while: isAtParty, Screen: PartyScreen, back: askToLeave },
    { ...friendsPanel, Dialog: FriendsDialog, reopen: friendsPanel.open },
    { ...sheetPanel, Dialog: Sheet, while: () => party.value !== null },
  ],
  slots: {
    lobbyChoices: FriendsButton,
    resultChoices: ResultChoices,
    resultStanding: RematchWish,
    resultRow: Total,
  },
  start: followInvitations,
  onFrame(frame) {
    if (frame.type === "party") takeParty(frame);
    if (frame.type === "party_left") loseParty(frame.reason);
    if (frame.type !== "welcome") return;
    watchCode.value = frame.watch_code;
    if (frame.party) return;
    loseParty(frame.party_left);
    // The server says it again at every `welcome`, until this tells it that the player has seen it.
    if (frame.party_left) request({ type: "party_leave" });
  },
  followLink(fragment) {
    const code = fragment.get("party");
    if (code) invite(code);
  },
  pendingLink: () => invitation.value && linkTo("party", invitation.value),
  isEngaged: () => party.value !== null,
  forgetAccount: loseParty,
};
