import { isJoker, rankLabel } from "../cards/cards";
import { sayRank } from "../cards/sayings";
import { type Table, unseenCounts } from "../game/table";
import { storedSwitch } from "../shell/storage";
import { Switch } from "../ui/buttons";
import { classes } from "../ui/classes";
import icon from "../ui/icons/counter.svg";
import { sayWildRank } from "../wild/sayings";
import { say } from "./words";

const isOn = storedSwitch("counter", true);

export const CounterSwitch = () => (
  <Switch id="counter-switch" class="labelled" icon={icon} label={say("counter")} isOn={isOn}>
    {say("counterShort")}
  </Switch>
);

export const Counter = ({ table, isPutAway }: { table: Table; isPutAway: boolean }) => (
  <dl
    id="counter"
    class={classes((isPutAway || !isOn.value) && "closed")}
    aria-label={say("counterMeaning")}
    title={say("counterMeaning")}
  >
    {unseenCounts(table).map(([rank, count]) => (
      <div
        key={rank}
        class={classes(rank === table.wild && "wild")}
        data-rank={rank}
        data-count={count}
      >
        <dt title={rank === table.wild ? sayWildRank(rank) : sayRank(rank)}>
          {isJoker(rank) ? (
            <span role="img" aria-label={sayRank(rank)}>
              {say(rank === "R" ? "counter_R" : "counter_B")}
            </span>
          ) : (
            rankLabel(rank)
          )}
        </dt>
        <dd>{count}</dd>
      </div>
    ))}
  </dl>
);
