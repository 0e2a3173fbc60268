// How to play.

import { Fan } from "../cards/Card";
import { isJoker } from "../cards/cards";
import { dotted } from "../language/figures";
import { hasRatings } from "../ratings/ratings";
import { say as sayOfRatings } from "../ratings/words";
import { player } from "../session/player";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { panel } from "../shell/views";
import { ownTable } from "../table/ownTable";
import { Tool } from "../ui/buttons";
import icon from "../ui/icons/help.svg";
import { Guide } from "../wild/Guide";
import { say } from "./words";
import "./help.css";

/** Each caption's key, with an example of it. */
const COMBINATIONS = {
  kind_single: "9",
  kind_pair: "QQ",
  kind_trio: "777",
  kind_trio_single: "7774",
  kind_trio_pair: "77744",
  kind_straight: "56789",
  kind_pair_chain: "445566",
  kind_plane: "888999",
  kind_plane_singles: "8889993K",
  kind_plane_pairs: "88899933KK",
  kind_four_singles: "66663K",
  kind_four_pairs: "666633KK",
  kind_bomb: "5555",
  kind_rocket: "BR",
};
const REFUSED = {
  helpTwoFours: "33334444",
  helpSharedRank: "34445555",
  helpJokerKickers: "666777BR",
};

const helpPanel = panel("help");

const Help = () => (
  <Dialog id="help" title={say("howToPlay")}>
    <div id="help-body" tabIndex={0}>
      <p>{say("helpAim")}</p>
      <p>{say("helpTurns")}</p>
      <h3>{say("helpKinds")}</h3>
      <Examples of={COMBINATIONS} />
      <p>{say("helpChains")}</p>
      <h3>{say("helpRefused")}</h3>
      <Examples of={REFUSED} />
      <h3>{say("helpChips")}</h3>
      <p>{say("helpScoring")}</p>
      {hasRatings.value && <p>{sayOfRatings("ratingMeaning")}</p>}
      <h3>{say("robAndDouble")}</h3>
      <p>{say("helpRobbing")}</p>
      <p>{say("helpDoubling")}</p>
      <p>{say("helpOpenHand")}</p>
      <Guide />
      <h3>{say("helpClocks")}</h3>
      <p>{say("helpTimeouts")}</p>
      <h3>{say("helpCompany")}</h3>
      <p>{say("helpWatching")}</p>
      <h3>{say("helpControls")}</h3>
      <p>{say("helpSelecting")}</p>
      <p>{say("helpKeys")}</p>
    </div>
    {/* For a player to quote in a complaint. */}
    <p id="help-ids" class="ids">
      {dotted(
        player.value && say("playerId", { id: player.value.id }),
        ownTable.value && say("tableId", { id: ownTable.value.table }),
      )}
    </p>
  </Dialog>
);

const Examples = ({ of }: { of: Record<string, string> }) => (
  <ul class="examples">
    {Object.entries(of).map(([caption, ranks]) => (
      <li key={caption} data-ranks={ranks}>
        <Fan cards={[...ranks].map((rank, at) => rank + (isJoker(rank) ? "J" : "SHCD"[at % 4]))} />
        <span>{say.ifKnown(caption)}</span>
      </li>
    ))}
  </ul>
);

const HelpButton = () => (
  <Tool
    id="help-open"
    class="labelled"
    icon={icon}
    label={say("howToPlay")}
    onClick={helpPanel.open}
  >
    <span class="words">{say("rulesShort")}</span>
  </Tool>
);

export const help: Feature = {
  views: [{ ...helpPanel, Dialog: Help, reopen: helpPanel.open, isPublic: true }],
  slots: { barEnd: HelpButton },
};
