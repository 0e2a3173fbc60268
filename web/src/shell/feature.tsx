// What a feature can add to the page. features.ts lists them all.

import type { ComponentType } from "preact";
import type { Table } from "../game/table";
import type { Frame } from "../server/types";
import { registerViews, type View } from "./views";

type Bare = object;
type AtTable = { table: Table };
type AtSeat = { table: Table; seat: number };

/** The places where one feature shows parts of others, each with what those parts are given. */
interface Slots {
  /** Above the top bar of every screen. */
  banner: Bare;
  /** Outside every screen. */
  overlay: Bare;
  /** Among the switches of the Settings menu. */
  settings: Bare;
  /** At the end of every top bar. */
  barEnd: Bare;
  /** Under the form in which a newcomer gives a name. */
  namingChoices: Bare;
  /** The buttons of the lobby's top bar. A friends' table has the tools too. */
  lobbyLinks: Bare;
  lobbyTools: Bare;
  /** Beside the rooms: a `button` with a `strong` and a `small`, as for a tournament. Two fit. */
  lobbyEvents: Bare;
  /** The ways to a table, under the rooms. */
  lobbyChoices: Bare;
  /** Beside Join, where the code of a friends' table is typed. */
  codeChoices: { code: string };
  /** Beside the stakes: a `p` with the id `game-kind`, for a game that is not for chips. */
  gameKind: AtTable;
  tableCorner: AtTable;
  seat: AtSeat;
  resultCorners: AtTable;
  /** A few words beside the note of a result. */
  resultMarks: AtTable;
  resultChoices: AtTable;
  /** In a row of a result: in place of the player's role, and at the row's end. */
  resultStanding: AtSeat;
  resultRow: AtSeat;
  /** At the foot of the profile of the player with that id. */
  career: { player: string };
}

export interface Feature {
  views?: View[];
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  /** Called once, when the page has loaded. */
  start?(): void;
  /** Given every frame of the player's socket. */
  onFrame?(frame: Frame): void;
  /** Given the address's fragment, when the page loads and when a link within it is followed. */
  followLink?(fragment: URLSearchParams): void;
  /** A link that cannot be followed yet, which the address bar keeps meanwhile. */
  pendingLink?(): string | null;
  /** Whether the player would lose something if another tab took the account now. */
  isEngaged?(): boolean;
  /** Drops what belonged to an account that has been left. */
  forgetAccount?(): void;
}

export const features: Feature[] = [];

export function install(all: Feature[]) {
  features.push(...all);
  registerViews(all.flatMap((feature) => feature.views ?? []));
}

/** Shows what each feature has for this place, in the order of the features. */
export function Slot<Name extends keyof Slots>(props: { name: Name } & Slots[Name]) {
  return (
    <>
      {features.map((feature, index) => {
        const Part = feature.slots?.[props.name] as ComponentType<Slots[Name]> | undefined;
        return Part && <Part key={index} {...props} />;
      })}
    </>
  );
}
