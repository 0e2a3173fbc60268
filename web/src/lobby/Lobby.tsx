import { myScore, verdictOf } from "../game/table";
import { sayDate, signed } from "../language/figures";
import { sayProblem } from "../language/problems";
import { startMatching } from "../matching/matching";
import { roomName, rooms } from "../rooms/rooms";
import { player } from "../session/player";
import { Slot } from "../shell/feature";
import { news, problem } from "../shell/messages";
import { isOnTop } from "../shell/views";
import { isSeated, ownTable, returnToTable } from "../table/ownTable";
import { Button } from "../ui/buttons";
import { Cast } from "../ui/figure/Cast";
import { Note } from "../ui/Note";
import { LobbyScreen } from "./LobbyScreen";
import { ModeTabs } from "./ModeTabs";
import { quickRoom } from "./quickRoom";
import { RoomTiles } from "./RoomTiles";
import { topUp } from "./topUp";
import { say } from "./words";
import "./lobby.css";

export function Lobby() {
  const quick = quickRoom(rooms.value, player.value?.balance ?? 0);
  const isPoor = rooms.value.length > 0 && !quick;
  return (
    <LobbyScreen name="lobby" links={<Slot name="lobbyLinks" />}>
      <main id="lobby">
        <div id="lobby-events">
          <Slot name="lobbyEvents" />
        </div>
        <div id="lobby-title">
          <Cast />
          <h1>{say("title")}</h1>
        </div>
        <div id="lobby-head">
          <ModeTabs />
          <Standing isPoor={isPoor} />
        </div>
        <RoomTiles />
        <div class="choices">
          {isSeated.value ? (
            <Button id="return" look="gold" onClick={returnToTable}>
              {say("returnToTable")}
            </Button>
          ) : (
            <>
              <Slot name="lobbyChoices" />
              {isPoor ? <TopUp /> : <QuickStart room={quick?.id} />}
            </>
          )}
        </div>
      </main>
    </LobbyScreen>
  );
}

function Standing({ isPoor }: { isPoor: boolean }) {
  const refusal = isOnTop("lobby") ? sayProblem(problem.value) : "";
  const badNews = news.value?.isBad ? news.value.say() : "";
  return (
    <div id="lobby-news">
      <Note id="lobby-notice" class="tagline" problem={refusal || badNews}>
        {news.value?.say() ?? sayStanding(isPoor)}
      </Note>
      {ownTable.value?.outcome && (
        <Button id="see-result" look="plain" onClick={returnToTable}>
          {say("seeResult")}
        </Button>
      )}
    </div>
  );
}

function sayStanding(isPoor: boolean): string {
  const table = ownTable.value;
  if (isSeated.value) return say("stillPlaying");
  if (!table?.outcome) return isPoor ? sayPoor() : say("chooseRoom");
  const score = signed(myScore(table, table.outcome) ?? 0);
  return say("endedMeanwhile", { verdict: say(verdictOf(table, table.outcome)), score });
}

function sayPoor(): string {
  const due = player.value?.next_top_up_at;
  return due ? say("topUpDue", { time: sayDate(due) }) : say("tooPoor");
}

const QuickStart = ({ room }: { room: string | undefined }) => (
  <Button
    id="quick-start"
    look="gold"
    class="needs-link"
    disabled={!room}
    onClick={() => room && startMatching(room)}
  >
    {say("quickStart")}
    <small id="quick-room">{room && roomName(room)}</small>
  </Button>
);

const TopUp = () =>
  !player.value?.next_top_up_at && (
    <Button id="top-up" look="gold" data-once onClick={topUp}>
      {say("topUp")}
    </Button>
  );
