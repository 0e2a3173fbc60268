import { useSignal } from "@preact/signals";
import { dotted } from "../../language/figures";
import { useReading } from "../api";
import { Badge, Lines, Loaded, Rows, Signed, sayAgo } from "../parts/parts";
import { roomName } from "../session";
import { say } from "./words";

/** A player's finished games, a page at a time. */
export function Games({ id }: { id: string }) {
  const before = useSignal("");
  const turnTo = (label: string, page: string) => (
    <button
      type="button"
      onClick={() => {
        before.value = page;
      }}
    >
      {label}
    </button>
  );
  return (
    <Loaded of={useReading("GET /api/players/{id}/games", { id, query: { before: before.value } })}>
      {({ games, next, database_away }) => (
        <>
          {database_away && <p class="notice warn">{say("onlyRecentGames")}</p>}
          <Rows of={games} empty={say("noGames")}>
            {(game) => (
              <>
                <Lines
                  under={dotted(
                    roomName(game.room),
                    say.ifKnown(`ended_${game.reason}`) ||
                      say(game.is_landlord ? "landlord" : "peasant"),
                    sayAgo(game.finished_at),
                  )}
                >
                  <a href={`#/tables/${game.table}`}>
                    <bdi>{game.others.join(", ") || say("replay")}</bdi>
                  </a>
                </Lines>
                {game.refunded && <Badge tone="warn">{say("refunded")}</Badge>}
                {game.practice && <Badge>{say("noChips")}</Badge>}
                <Signed of={game.score} />
              </>
            )}
          </Rows>
          <div class="buttons">
            {before.value && turnTo(say("newest"), "")}
            {next && turnTo(say("older"), next)}
          </div>
        </>
      )}
    </Loaded>
  );
}
