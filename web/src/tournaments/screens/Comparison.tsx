// After a duplicate deal: what each table made of the same cards.

import { signal } from "@preact/signals";
import { Fan } from "../../cards/Card";
import { costumeOf } from "../../game/costumes";
import { nameOf } from "../../game/sayings";
import { dotted, number, signed } from "../../language/figures";
import { sayProblem } from "../../language/problems";
import { handAt } from "../../replay/positions";
import { Dialog } from "../../shell/Dialog";
import { linkTo } from "../../shell/links";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/buttons";
import { classes } from "../../ui/classes";
import { useBoxSize } from "../../ui/hooks";
import replay from "../../ui/icons/history.svg";
import { useTicks } from "../clock";
import { compared, openTournament, pagePanel, tournament } from "../following";
import { sayPlace, sayProgress, sayWait } from "../sayings";
import { sayShare } from "../scores";
import type { Deal, DealAtTable } from "../types";
import { type Line, linesOf, tally } from "./compared";
import { Icon, Tabs } from "./parts";
import { useReading } from "./useReading";
import { say } from "./words";

const MOST_TABLES_NAMED = 30;

/** It outlasts a look at a replay. */
const choice = signal<{ deal: Deal; seat: number } | null>(null);

export const ComparisonDialog = () => compared.value && <Comparison deal={compared.value} />;

function Comparison({ deal }: { deal: Deal }) {
  const {
    value: round,
    code,
    readAgain,
  } = useReading("GET /api/tournaments/{id}/rounds/{round}", {
    path: { id: deal.id, round: String(deal.round) },
    query: { rows: String(MOST_TABLES_NAMED) },
  });
  const me = tournament.value?.you?.id;
  const mySeat = round?.yours?.players.findIndex((person) => person?.id === me) ?? -1;
  const seat = choice.value?.deal === deal ? choice.value.seat : Math.max(0, mySeat);
  const lines = round ? linesOf(round, deal.deal, seat) : [];
  const mine = seat === mySeat ? lines.find(({ known }) => known?.isMine) : undefined;
  const widest = Math.max(1, ...lines.map(({ score }) => Math.abs(score)));
  return (
    <Dialog id="comparison" title={say("roundAndDeal", { round: deal.round, deal: deal.deal })}>
      {lines[0] ? (
        <div id="comparison-body">
          <div id="comparison-seat">
            <Tabs
              id="comparison-seats"
              options={[0, 1, 2]}
              chosen={seat}
              words={(one) => (one === mySeat ? say("yourSeat") : say("seat", { number: one + 1 }))}
              onChoose={(one) => {
                choice.value = { deal, seat: one };
              }}
            />
            <DealtHand game={(mine ?? lines[0]).game} seat={seat} />
            {mine ? <Verdict mine={mine} lines={lines} /> : <small>{say("sameCards")}</small>}
          </div>
          <ol id="comparison-lines" class="rows">
            {lines.map((line) => (
              <li key={`${line.game} ${line.tables} ${Boolean(line.known)}`}>
                <Row line={line} seat={seat} widest={widest} isMine={line === mine} />
              </li>
            ))}
          </ol>
        </div>
      ) : (
        <p role="status">{sayProblem(code) || say(round ? "nothingToCompare" : "loading")}</p>
      )}
      {code && (
        <Button id="comparison-retry" look="gold" onClick={readAgain}>
          {say("tryAgain")}
        </Button>
      )}
      {!pagePanel.isOpen() && <Onward id={deal.id} />}
    </Dialog>
  );
}

/** Any table's record will do, since all were dealt the same. */
function DealtHand({ game, seat }: { game: string; seat: number }) {
  const { value: record } = useReading("GET /api/games/{table}", { path: { table: game } });
  return (
    <div ref={useBoxSize<HTMLDivElement>()} id="comparison-hand">
      {record && <Fan cards={handAt(record, 0, seat)} isHand />}
    </div>
  );
}

function Verdict({ mine, lines }: { mine: Line; lines: Line[] }) {
  const counts = Object.entries(tally(lines, mine)).filter(([, count]) => count > 0);
  return (
    <div id="comparison-verdict">
      <b id="comparison-share" style={{ "--share": `${mine.share}%` }}>
        {sayShare(mine.share)}
      </b>
      <p>
        <strong>{say(counts.length ? verdictOf(mine, lines) : "onlyTable")}</strong>
        <small>
          {dotted(...counts.map(([how, count]) => say(`did_${how as "same"}`, { count })))}
        </small>
      </p>
    </div>
  );
}

function verdictOf(mine: Line, lines: Line[]) {
  const { worse, better } = tally(lines, mine);
  if (!worse && !better) return "allAlike";
  if (!better) return "best";
  return worse > better ? "aboveMost" : worse < better ? "belowMost" : "middling";
}

function Row(props: { line: Line; seat: number; widest: number; isMine: boolean }) {
  const { line, seat, widest, isMine } = props;
  const { score, share, game, tables, known } = line;
  const person = known?.played.players?.[seat] ? known.table.players[seat] : null;
  const costume = known && costumeOf({ landlord: known.played.landlord ?? null }, seat);
  const name = isMine ? say("you") : person ? nameOf(person) : say("bot");
  return (
    <a class={classes("row", isMine && "mine", score > 0 && "up")} href={linkTo("game", game)}>
      {known ? (
        <Avatar of={person ?? { bot: true }} costume={costume} />
      ) : (
        <b class="many">{number(tables)}</b>
      )}
      <span class="who">
        <bdi>{known ? name : say(tables === 1 ? "anotherTable" : "otherTables")}</bdi>
        {known && (
          <small>
            {dotted(
              say("tableNumber", { number: known.table.number }),
              sayPart(known.played, seat),
            )}
          </small>
        )}
      </span>
      <span class="bar" style={{ "--length": `${(50 * Math.abs(score)) / widest}%` }} />
      <span class="figures">
        <b>{signed(score)}</b>
        <small>{sayShare(share)}</small>
      </span>
      <Icon of={replay} label={say("replay")} />
    </a>
  );
}

/** As "Landlord 20×2". */
function sayPart({ landlord, stake, multiplier }: DealAtTable, seat: number): string {
  if (typeof landlord !== "number") return say("no_bids");
  const doubled = multiplier && multiplier > 1 ? `×${multiplier}` : "";
  return `${say(landlord === seat ? "landlord" : "peasant")} ${number(stake ?? 0)}${doubled}`;
}

/** Over a result, it says how long there is to read. */
function Onward({ id }: { id: string }) {
  useTicks();
  const of = tournament.value;
  return (
    <div id="comparison-foot">
      <small>{of && dotted(sayPlace(of), sayWait(of) || sayProgress(of))}</small>
      <Button id="comparison-standings" look="plain" onClick={() => openTournament(id)}>
        {say("standings")}
      </Button>
    </div>
  );
}
