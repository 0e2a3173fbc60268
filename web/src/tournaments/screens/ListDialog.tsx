import { dotted, number } from "../../language/figures";
import { sayProblem } from "../../language/problems";
import { Dialog } from "../../shell/Dialog";
import { linkTo } from "../../shell/links";
import { Button } from "../../ui/buttons";
import { classes } from "../../ui/classes";
import { Note } from "../../ui/Note";
import { useTicks } from "../clock";
import { listing, newPanel } from "../listing";
import { sayProgress } from "../sayings";
import type { Listed } from "../types";
import { sayFormat } from "./parts";
import { say } from "./words";

export function ListDialog() {
  useTicks();
  const { tournaments, code } = listing.value;
  const ownFirst = [...(tournaments ?? [])].sort((a, b) => Number(b.entered) - Number(a.entered));
  return (
    <Dialog id="tournaments" title={say("tournaments")}>
      <ul id="tournaments-list" class="rows">
        {ownFirst.map((one) => (
          <li key={one.id}>
            <Row of={one} />
          </li>
        ))}
      </ul>
      <Note id="tournaments-note" class="tagline" problem={sayProblem(code)}>
        {tournaments ? !tournaments.length && say("noneListed") : say("loading")}
      </Note>
      <Button id="tournament-new" look="gold" onClick={newPanel.open}>
        {say("makeOne")}
      </Button>
    </Dialog>
  );
}

const Row = ({ of }: { of: Listed }) => (
  <a class={classes("row", of.entered && "mine")} href={linkTo("tournament", of.id)}>
    <span>
      <bdi>{of.name}</bdi>
      <small>{dotted(sayFormat(of), of.repeats && say(of.repeats))}</small>
      <small class="progress">{dotted(of.entered && say("youAreIn"), sayProgress(of))}</small>
    </span>
    <span class="figures">
      <b>{number(of.entrants)}</b>
      <small>{say("entrants")}</small>
    </span>
  </a>
);
