import { CardBacks } from "../cards/Card";
import { PartySeats } from "../friends/PartySeats";
import { nameOf } from "../game/sayings";
import type { Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { OpenHand } from "../openhand/OpenHand";
import { sayLink } from "../session/sayings";
import { Screen } from "../shell/Screen";
import { goBack } from "../shell/views";
import { TableScreen } from "../table/TableScreen";
import { Button } from "../ui/buttons";
import { Note } from "../ui/Note";
import { type Watch, watch, watchAgain } from "./watch";
import { say } from "./words";
import "./watching.css";

const WORTH_RETRYING = ["full", "too_many_watchers", "too_many_tries", "unavailable"];

export function WatchScreen() {
  if (!watch.value) return null;
  const { table, link, ended } = watch.value;
  if (!table) return <NoGame watch={watch.value} />;
  return (
    <TableScreen
      table={table}
      link={link}
      notice={table.outcome ? sayIntermission(watch.value) : sayWhoseTurn(table)}
      problem={sayProblem(ended)}
      hand={<NearestHand table={table} />}
    />
  );
}

const NearestHand = ({ table }: { table: Table }) =>
  table.shown && table.landlord === 0 ? (
    <OpenHand table={table} place="mine" />
  ) : (
    <div id="hidden-hand" aria-hidden="true">
      <CardBacks count={table.seats[0]?.cards_left ?? 0} />
    </div>
  );

const NoGame = ({ watch }: { watch: Watch }) => (
  <Screen name="watch">
    <main id="watch" class="panel" aria-labelledby="watch-title">
      <h2 id="watch-title">{say("watching")}</h2>
      {watch.intermission && <PartySeats id="watch-seats" party={watch.intermission} />}
      <Note id="watch-note">
        {sayProblem(watch.ended) || sayIntermission(watch) || sayLink(watch.link)}
      </Note>
      <div class="choices">
        <Button id="watch-close" look="green" onClick={goBack}>
          {say("exit")}
        </Button>
        {WORTH_RETRYING.includes(watch.ended ?? "") && (
          <Button id="watch-retry" look="gold" onClick={watchAgain}>
            {say("tryAgain")}
          </Button>
        )}
      </div>
    </main>
  </Screen>
);

const sayIntermission = ({ intermission, link }: Watch) =>
  intermission && link === "online" ? say("intermission") : "";

const sayWhoseTurn = ({ next, seats }: Table) =>
  next ? say("watchedTurn", { name: nameOf(seats[next.seat]) }) : say("watching");
