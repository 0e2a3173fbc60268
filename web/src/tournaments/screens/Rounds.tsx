// One round's tables, each with its deals, which lead to a replay or to watching.

import { signal } from "@preact/signals";
import { nameOf } from "../../game/sayings";
import { signed } from "../../language/figures";
import { sayProblem } from "../../language/problems";
import { linkTo } from "../../shell/links";
import { Button } from "../../ui/buttons";
import { classes } from "../../ui/classes";
import eye from "../../ui/icons/eye.svg";
import replay from "../../ui/icons/history.svg";
import { compare } from "../following";
import { sayShare } from "../scores";
import type { DealAtTable, RoundTable, Tournament } from "../types";
import { Icon, Pages, Stepper } from "./parts";
import { useReading } from "./useReading";
import { say } from "./words";

const TABLES_A_PAGE = 20;

/** It outlasts a look at a replay. The page follows the latest round until another is chosen. */
const choice = signal<{ during: string; round: number; skip: number } | null>(null);

export function Rounds({ of }: { of: Tournament }) {
  const during = `${of.id} ${of.round}`;
  const { round, skip } =
    choice.value?.during === during ? choice.value : { round: of.round, skip: 0 };
  const choose = (round: number, skip = 0) => {
    choice.value = { during, round, skip };
  };
  const { value, code } = useReading(
    "GET /api/tournaments/{id}/rounds/{round}",
    {
      path: { id: of.id, round: String(round) },
      query: { rows: String(TABLES_A_PAGE), skip: String(skip) },
    },
    round === of.round && of,
  );
  const others = value?.tables.filter(({ number }) => number !== value.yours?.number) ?? [];
  return (
    <>
      <div key={`${round} ${skip}`} id="round" class="scrolls" tabIndex={0}>
        {!!value?.comparisons.length && (
          <div id="round-comparisons" class="choices">
            <b aria-hidden="true">{say("compareWhich")}</b>
            {value.comparisons.map(({ deal }) => (
              <Button
                key={deal}
                look="blue"
                aria-label={say("compareDeal", { deal })}
                onClick={() => compare({ id: of.id, round, deal })}
              >
                {deal}
              </Button>
            ))}
          </div>
        )}
        <ul>
          {value?.yours && <Table table={value.yours} isMine />}
          {others.map((table) => (
            <Table key={table.number} table={table} />
          ))}
        </ul>
        {!value && <p class="tagline">{sayProblem(code) || say("loading")}</p>}
      </div>
      <div class="list-foot">
        <Stepper id="round-number" at={round} first={1} last={of.round} onStep={(to) => choose(to)}>
          {say("roundNumber", { round })}
        </Stepper>
        <Pages
          id="round-pages"
          skip={skip}
          size={TABLES_A_PAGE}
          count={value?.count ?? 0}
          onSkip={(to) => choose(round, to)}
        />
      </div>
    </>
  );
}

const Table = ({ table, isMine }: { table: RoundTable; isMine?: boolean }) => (
  <li class={classes(isMine && "mine")} data-table={table.number}>
    <div class="line">
      <small>{say("tableNumber", { number: table.number })}</small>
      {table.players.map((person, seat) => (
        <bdi key={seat}>{person ? nameOf(person) : say("bot")}</bdi>
      ))}
    </div>
    {table.games.map((game) => (
      <DealLine key={game.deal} game={game} isMine={isMine} />
    ))}
  </li>
);

function DealLine({ game, isMine }: { game: DealAtTable; isMine?: boolean }) {
  const { deal, state, table, scores, shares, landlord } = game;
  const isOn = state === "playing";
  const cells = (
    <>
      <small>{say("dealNumber", { deal })}</small>
      {scores?.map((score, seat) => (
        <span key={seat} class={classes(score > 0 && "up")}>
          <b>{signed(score)}</b>
          <small>
            {shares ? sayShare(shares[seat] ?? 0) : seat === landlord && say("landlord")}
          </small>
        </span>
      )) ?? <span class="state">{say.ifKnown(`deal_${state}`)}</span>}
    </>
  );
  if (!table || (isOn && isMine)) return <div class="line">{cells}</div>;
  return (
    <a class="line" href={linkTo(isOn ? "watch" : "game", table)}>
      {cells}
      <Icon of={isOn ? eye : replay} label={say(isOn ? "watchIt" : "replay")} />
    </a>
  );
}
