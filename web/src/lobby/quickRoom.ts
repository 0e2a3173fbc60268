import type { Room } from "../server/types";

const LOSSES_TO_BEAR = 4;

/**
 * Quick start's room. One where the player would make the third comes first. Then come the classic
 * rules, which everybody knows; stakes whose worst loss the player could bear four times; most
 * people waiting; most playing; and the highest stakes. Of stakes beyond that, the lowest is taken.
 */
export function quickRoom(rooms: Room[], balance: number): Room | undefined {
  function merits({ waiting, playing, mode, min_balance: entry }: Room): number[] {
    const bearable = entry * LOSSES_TO_BEAR <= balance ? [1, waiting, playing, entry] : [0, -entry];
    return [Number(waiting >= 2), Number(mode === "classic"), ...bearable];
  }

  function bestFirst(a: Room, b: Room): number {
    const theirs = merits(b);
    return (
      merits(a)
        .map((merit, at) => (theirs[at] ?? 0) - merit)
        .find(Boolean) ?? 0
    );
  }
  return rooms.filter((room) => room.min_balance <= balance).sort(bestFirst)[0];
}
