// A friends' table's score, game by game.

import { nameOf } from "../game/sayings";
import { signed } from "../language/figures";
import type { Scorer } from "../server/types";
import { Dialog } from "../shell/Dialog";
import { classes } from "../ui/classes";
import { Score } from "../ui/Score";
import { party } from "./party";
import { say } from "./words";

/** A phone shows only the first few columns: the player's own, and then those who still sit here. */
const nearness = ({ you, seat }: Scorer) => (you ? 0 : seat === null ? 2 : 1);

export function Sheet() {
  if (!party.value) return null;
  const { people, sheet, played } = party.value;
  const columns = [...people.entries()].sort(([, a], [, b]) => nearness(a) - nearness(b));
  const games = sheet.map((game, at) => ({ ...game, number: played - sheet.length + at + 1 }));
  return (
    <Dialog id="sheet" title={say("sheet")}>
      <div id="sheet-body" tabIndex={0}>
        <table id="sheet-table">
          <thead>
            <tr>
              <td />
              {columns.map(([index, person]) => (
                <th key={index} scope="col" class={classes(person.you && "mine")}>
                  <bdi>{nameOf(person)}</bdi>
                </th>
              ))}
            </tr>
            <tr>
              <th scope="row">{say("total")}</th>
              {columns.map(([index, person]) => (
                <td key={index}>
                  <Score of={person.total} />
                </td>
              ))}
            </tr>
          </thead>
          <tbody>
            {games.reverse().map(({ number, scores }) => (
              <tr key={number}>
                <th scope="row">{say("gameNumber", { number })}</th>
                {columns.map(([index]) => (
                  <td key={index}>{sayScore(scores[index])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}

const sayScore = (score: number | null | undefined) =>
  typeof score === "number" ? signed(score) : "–";
