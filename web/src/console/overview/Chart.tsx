import { useSignal } from "@preact/signals";
import { number } from "../../language/figures";
import { language } from "../../language/language";

export interface Bar {
  day: string;
  whole: number;
  /** Drawn darker, inside the whole. */
  part: number;
}

const sayDay = (day: string) =>
  new Date(day).toLocaleDateString(language.value, {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });

/** A bar for each day, oldest first. The figures are those of the day pointed at, or the last. */
export function Chart({ bars, whole, part }: { bars: Bar[]; whole: string; part: string }) {
  const pointedAt = useSignal("");
  const [first, last] = [bars[0], bars[bars.length - 1]];
  const chosen = bars.find(({ day }) => day === pointedAt.value) ?? last;
  const most = Math.max(1, ...bars.flatMap((bar) => [bar.whole, bar.part]));
  const height = (value: number) => ({ height: `${(100 * Math.max(0, value)) / most}%` });
  if (!(first && last && chosen)) return null;
  return (
    <figure class="chart">
      <figcaption>
        <span class="key">
          {whole} <b>{number(chosen.whole)}</b>
        </span>
        <span class="key part">
          {part} <b>{number(chosen.part)}</b>
        </span>
        <small>{sayDay(chosen.day)}</small>
      </figcaption>
      <div class="bars" data-most={number(most)}>
        {bars.map((bar) => (
          <div
            key={bar.day}
            role="img"
            class={bar === chosen ? "chosen" : undefined}
            aria-label={`${sayDay(bar.day)}: ${whole} ${bar.whole}, ${part} ${bar.part}`}
            onPointerEnter={() => {
              pointedAt.value = bar.day;
            }}
          >
            <span style={height(bar.whole)} />
            <span class="part" style={height(bar.part)} />
          </div>
        ))}
      </div>
      <div class="axis">
        <small>{sayDay(first.day)}</small>
        <small>{sayDay(last.day)}</small>
      </div>
    </figure>
  );
}
