// The mode's part of How to play.

import { Fan } from "../cards/Card";
import { isJoker } from "../cards/cards";
import { readingOf } from "./readings";
import { sayReading } from "./sayings";
import { say } from "./words";

const WILD = "7";

/** The ranks held, and those that they are played as. */
const PLAYS = ["89TJ7 89TJQ", "55667 55666", "77 77"];
const BOMBS = ["9997 9999", "5555 5555", "7777 7777", "BR BR"];

export const Guide = () => (
  <>
    <h3>{say("wildCards")}</h3>
    <p>{say("guideWild")}</p>
    <Examples of={PLAYS} />
    <p>{say("guideBombs")}</p>
    <Examples of={BOMBS} />
  </>
);

function Examples({ of }: { of: string[] }) {
  const readings = of.flatMap((example) => {
    const [ranks = "", as] = example.split(" ");
    const cards = [...ranks].map((rank, at) => rank + (isJoker(rank) ? "J" : "SHCD"[at % 4]));
    return readingOf({ cards, as }, WILD) ?? [];
  });
  return (
    <ul class="examples wild">
      {readings.map((reading) => (
        <li key={reading.as}>
          <Fan cards={reading.cards} as={reading.as} wild={WILD} />
          <span>{sayReading(reading)}</span>
        </li>
      ))}
    </ul>
  );
}
