import { Fan } from "../cards/Card";
import type { Move } from "../server/types";
import { classes } from "../ui/classes";
import { isBold, sayMove } from "./sayings";
import type { Deal } from "./stakes";

interface Props {
  game: Deal;
  move: Move | undefined;
  /** Where it would stand in the game's history, if it is not there. */
  step?: number;
}

/** The cards that were played, or the word that was said. */
export function MoveMade({ game, move, step }: Props) {
  if (!move) return null;
  if (move.type === "played") return <Fan cards={move.cards} as={move.as} wild={game.wild} />;
  return <span class={classes("word", isBold(move) && "bold")}>{sayMove(game, move, step)}</span>;
}
