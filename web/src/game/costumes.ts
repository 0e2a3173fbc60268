import type { Costume } from "../ui/figure/costumes";

const COATS = ["blueCoat", "plumCoat", "ochreCoat"] as const;
const FROM_THE_LANDLORD = ["landlord", "strawHat", "towel"] as const;

/** No two seats dress alike, so that players who chose the same face can be told apart. */
export function costumeOf({ landlord }: { landlord: number | null }, seat: number) {
  const costume: Costume | undefined =
    landlord === null ? COATS[seat] : FROM_THE_LANDLORD[(seat + 3 - landlord) % 3];
  return costume;
}
