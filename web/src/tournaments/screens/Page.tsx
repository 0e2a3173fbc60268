// A tournament's page: what is happening now, and beside or beneath that its lists.

import { signal, useSignal } from "@preact/signals";
import { dotted } from "../../language/figures";
import { sayProblem } from "../../language/problems";
import { linkStatus } from "../../server/link";
import { player } from "../../session/player";
import { sayLink } from "../../session/sayings";
import { begin } from "../../session/session";
import { linkTo } from "../../shell/links";
import { problem } from "../../shell/messages";
import { LeaveButton, Screen } from "../../shell/Screen";
import { closePanels, goBack, isOnTop } from "../../shell/views";
import { isSeated, ownTable, returnToTable } from "../../table/ownTable";
import { Button } from "../../ui/buttons";
import { useEvent } from "../../ui/hooks";
import { Note } from "../../ui/Note";
import { useTicks } from "../clock";
import { failure, isOver, pagePanel, tournament } from "../following";
import { sayPlace, sayProgress, sayWait } from "../sayings";
import type { Tournament } from "../types";
import { About } from "./About";
import { isBusy, joinOrSignUp, leave, start } from "./actions";
import { DealsChecked } from "./DealsChecked";
import { sayFormat, Tabs } from "./parts";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { say } from "./words";

type Tab = "standings" | "rounds" | "about";

// As in page.css.
const ROOMY = "(min-width: 900px) and (min-height: 600px)";

/** It outlasts a look at a replay, but not a change of the tournament's state. */
const choice = signal<{ during: string; tab: Tab } | null>(null);

export function Page() {
  const of = tournament.value;
  const hasSocket = player.value !== null && linkStatus.value !== "replaced";
  const bar = (
    <>
      <LeaveButton />
      <h1 id="tournament-name">
        <bdi>{of?.name ?? say("tournament")}</bdi>
      </h1>
    </>
  );
  const warning = (hasSocket && sayLink()) || (of ? sayProblem(failure.value) : "");
  return (
    <Screen name="tournament" bar={bar} warning={warning}>
      {of ? <Body key={of.id} of={of} /> : <Missing />}
    </Screen>
  );
}

const Missing = () => (
  <main class="centred">
    <Note id="tournament-missing">{sayProblem(failure.value) || say("loading")}</Note>
    {failure.value && (
      <Button id="tournament-close" look="gold" onClick={goBack}>
        {say("close")}
      </Button>
    )}
  </main>
);

function Body({ of }: { of: Tournament }) {
  const isRoomy = useSignal(matchMedia(ROOMY).matches);
  useEvent("resize", () => {
    isRoomy.value = matchMedia(ROOMY).matches;
  });
  const tabs: Tab[] = of.round ? ["standings", "rounds"] : ["standings"];
  if (!isRoomy.value) tabs.splice(of.state === "open" ? 0 : tabs.length, 0, "about");
  const during = `${of.id} ${of.state}`;
  const chosen = choice.value?.during === during ? choice.value.tab : null;
  const tab = tabs.find((one) => one === chosen) ?? tabs[0] ?? "standings";
  return (
    <main id="tournament" data-state={of.state}>
      <Now of={of} />
      {isRoomy.value && (
        <div id="tournament-side">
          <About of={of} />
        </div>
      )}
      <div id="tournament-lists">
        <Tabs
          id="tournament-tab"
          options={tabs}
          chosen={tab}
          words={(one) =>
            one === "standings" && !of.round
              ? say("entrantCount", { count: of.entrants })
              : say(`tab_${one}`)
          }
          onChoose={(one) => {
            choice.value = { during, tab: one };
          }}
        />
        {tab === "about" && <About of={of} />}
        {tab === "standings" && <Standings of={of} />}
        {tab === "rounds" && <Rounds of={of} />}
      </div>
    </main>
  );
}

function Now({ of }: { of: Tournament }) {
  useTicks();
  const refusal = isOnTop(pagePanel.name) ? sayProblem(problem.value) : "";
  const deal = of.scoring === "duplicate" && of.deal > 0 && say("dealNumber", { deal: of.deal });
  return (
    <section id="tournament-now">
      <h2 id="tournament-progress">{sayProgress(of)}</h2>
      <p id="tournament-wait">{dotted(deal, sayWait(of)) || sayFormat(of)}</p>
      <Note id="tournament-note" problem={refusal}>
        {sayAdvice(of)}
      </Note>
      {isOver(of) && <DealsChecked of={of} />}
      <Choices of={of} />
    </section>
  );
}

const isIn = ({ you }: Tournament) => you !== null && you.attendance !== "left";

const isAtItsTable = ({ id }: Tournament) =>
  isSeated.value && ownTable.value?.tournament?.id === id;

function sayAdvice(of: Tournament): string {
  if (of.state === "cancelled") return say.ifKnown(`ending_${of.ending}`);
  if (of.state === "finished") return sayPlace(of);
  if (!isIn(of))
    return of.you || of.joinable ? "" : say(of.entrants >= of.size ? "full" : "closed");
  if (linkStatus.value === "replaced") return say("seatedElsewhere");
  if (isSeated.value) return say(isAtItsTable(of) ? "gameIsOn" : "atAnotherTable");
  return say(of.you?.attendance === "away" ? "notThisRound" : "stayHere");
}

function Choices({ of }: { of: Tournament }) {
  if (isOver(of)) {
    return (
      of.next && (
        <a id="tournament-sequel" class="plain" href={linkTo("tournament", of.next)}>
          {say("nextInSeries")}
        </a>
      )
    );
  }
  const mayStart = of.state === "open" && of.organiser?.id === (player.value?.id ?? "");
  const button = (
    id: string,
    look: "gold" | "green" | "blue",
    words: string,
    act: () => unknown,
  ) => (
    <Button id={id} look={look} data-once aria-busy={isBusy.value} onClick={act}>
      {words}
    </Button>
  );

  function goToTable() {
    returnToTable();
    closePanels();
  }
  return (
    <div class="choices">
      {/* One button for both, so that it keeps the keyboard's focus. */}
      {isIn(of)
        ? button("tournament-leave", "green", say("withdraw"), () => leave(of))
        : (of.joinable || of.you) &&
          button("tournament-join", "gold", say(of.you ? "comeBack" : "join"), () =>
            joinOrSignUp(of),
          )}
      {isAtItsTable(of) && button("tournament-return", "gold", say("toMyTable"), goToTable)}
      {isIn(of) &&
        linkStatus.value === "replaced" &&
        button("tournament-here", "gold", say("playHere"), begin)}
      {mayStart && button("tournament-start", "blue", say("startNow"), () => start(of))}
    </div>
  );
}
