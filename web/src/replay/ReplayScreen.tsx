import { sayDate } from "../language/figures";
import { sayProblem } from "../language/problems";
import { ReportButton } from "../reporting";
import { LeaveButton, Screen } from "../shell/Screen";
import { goBack, isOnTop } from "../shell/views";
import { Button } from "../ui/buttons";
import { useEvent } from "../ui/hooks";
import { Note } from "../ui/Note";
import { Board } from "./Board";
import { ReviewPane } from "./ReviewPane";
import { isPar, loadRecord, mySeat, record, review, stepBy } from "./replay";
import { say } from "./words";
import "./replay.css";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function ReplayScreen() {
  const { value: game, code } = record.reply.value ?? {};
  const judged = review.reply.value?.value;
  useEvent("keydown", (event) => {
    const steps = ARROWS[event.key];
    if (!steps || event.altKey || !isOnTop("replay")) return;
    event.preventDefault();
    stepBy(steps);
  });
  const bar = (
    <>
      <LeaveButton />
      <p id="replay-about" class="tagline">
        <span>{isPar.value ? say("botsPlay") : game && sayDate(game.finished_at)}</span>
        <span>{game && say("tableId", { id: game.table })}</span>
      </p>
      {game && <ReportButton table={game.table} seats={game.seats} mine={mySeat.value} />}
    </>
  );
  return (
    <Screen name="replay" bar={bar}>
      <main id="replay">
        {game ? <Board record={game} /> : <NoRecord code={code} />}
        {game && judged && game.landlord !== null && (
          <ReviewPane key={game.table} record={game} review={judged} />
        )}
      </main>
    </Screen>
  );
}

const NoRecord = ({ code }: { code: string | undefined }) => (
  <div id="replay-missing">
    <Note id="replay-note">
      {sayProblem(code === "not_found" ? "no_replay" : code) || say("loading")}
    </Note>
    {code && code !== "not_found" && (
      <Button id="replay-retry" look="plain" onClick={loadRecord}>
        {say("tryAgain")}
      </Button>
    )}
    <Button id="replay-close" look="plain" onClick={goBack}>
      {say("close")}
    </Button>
  </div>
);
