import { signal, useSignal } from "@preact/signals";
import { dotted, number } from "../../language/figures";
import { useReading } from "../api";
import {
  Badge,
  Card,
  Heading,
  Initial,
  Lines,
  Loaded,
  PlayerLink,
  Rows,
  Search,
  sayAgo,
} from "../parts/parts";
import { say } from "./words";

const PAGE = 50;
const MOST = 500;

/** It outlasts a visit to one player. */
const sought = signal("");

export function Players() {
  const count = useSignal(PAGE);
  const found = useReading("GET /api/players", {
    query: { name: sought.value, count: String(count.value) },
  });
  const seek = (typed: string) => {
    sought.value = typed;
  };
  const showMore = () => {
    count.value += PAGE;
  };
  return (
    <>
      <Heading title={say("players")} />
      <Search label={say("search")} initial={sought.peek()} onPause={seek} />
      <Card id="found">
        <Loaded of={found}>
          {({ players, has_more }) => (
            <>
              <Rows of={players} empty={say("nobodyFound")}>
                {(player) => (
                  <>
                    <Initial {...player} />
                    <Lines
                      under={dotted(
                        player.username ?? say("guest"),
                        say("gameCount", { count: player.games }),
                        !player.online && !!player.seen_at && sayAgo(player.seen_at),
                      )}
                    >
                      <PlayerLink {...player} />
                    </Lines>
                    {player.banned && <Badge tone="bad">{say("banned")}</Badge>}
                    {player.online && <Badge tone="good">{say("online")}</Badge>}
                    <b class="amount">{number(player.balance)}</b>
                  </>
                )}
              </Rows>
              {has_more && count.value < MOST && (
                <button type="button" onClick={showMore}>
                  {say("more")}
                </button>
              )}
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
