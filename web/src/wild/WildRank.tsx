import { Card } from "../cards/Card";
import { sayWildRank } from "./sayings";
import { say } from "./words";

/** A card that stands for the rank's four. */
export const WildCard = ({ wild }: { wild: string }) => <Card card={`${wild}S`} wild={wild} />;

/** It lies face down until there is a landlord. */
export function WildRank({ wild }: { wild: string | null }) {
  const meaning = wild ? sayWildRank(wild) : say("wildUnknown");
  return (
    <span id="wild-rank" role="img" aria-label={meaning} title={meaning} data-wild={wild}>
      {wild ? <WildCard wild={wild} /> : <span class="card back" />}
    </span>
  );
}
