import { dotted } from "../language/figures";
import type { Party } from "../server/types";
import { Avatar } from "../ui/Avatar";
import { Tool } from "../ui/buttons";
import { classes } from "../ui/classes";
import cross from "../ui/icons/close.svg";
import { Score } from "../ui/Score";
import { askToRemove } from "./party";
import { say } from "./words";

/** A watcher is told less than a friend. */
type Seated = Pick<Party, "seats" | "bots" | "people" | "played"> &
  Partial<Pick<Party, "seat" | "host" | "playing">>;

export const PartySeats = ({ id, party }: { id: string; party: Seated }) => (
  <ul id={id} class="party-seats">
    {[0, 1, 2].map((seat) => (
      <Row key={seat} party={party} seat={seat} />
    ))}
  </ul>
);

function Row({ party, seat }: { party: Seated; seat: number }) {
  const friend = party.seats[seat];
  const bot = !friend && party.bots;
  const isMe = seat === party.seat;
  const isReady = friend?.ready ?? bot;
  const waiting = party.playing && !isMe ? "inGame" : "isNotReady";
  const standing = friend?.online === false ? "offline" : isReady ? "isReady" : waiting;
  const scorer = party.played ? party.people.find((one) => one.seat === seat) : undefined;
  const amHost = party.seat !== undefined && party.seat === party.host;
  return (
    <li class={classes("row", isReady ? "ready" : !friend && "empty")}>
      <Avatar of={friend ?? { bot }} />
      <span>
        <bdi>{friend?.name ?? say(bot ? "bot" : "emptySeat")}</bdi>
        <small>
          {dotted(
            isMe && say("you"),
            seat === party.host && say("host"),
            (friend || bot) && say(standing),
          )}
        </small>
      </span>
      {scorer && <Score of={scorer.total} />}
      {friend && amHost && !isMe && (
        <Tool
          class="remove"
          icon={cross}
          label={say("remove", { name: friend.name })}
          onClick={() => askToRemove(seat, friend.name)}
        />
      )}
    </li>
  );
}
