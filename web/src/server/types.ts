// Names for the parts of the protocol that the page uses. docs/protocol.md says what they mean.

import type * as http from "./generated/http";
import type * as socket from "./generated/socket";

export type { ListedRoom as Room, ListedTable, Me, MyGame } from "./generated/http";
export type {
  Frame,
  Friend,
  Intermission,
  Party,
  Request,
  Said,
  Scorer,
  SeatInfo,
  TableSnapshot,
  Welcome,
  Wording,
} from "./generated/socket";

export type Route = keyof http.Routes;
export type ReplyOf<R extends Route> = http.Routes[R]["reply"];
export type BodyOf<R extends Route> = http.Routes[R] extends { body: infer Body } ? Body : never;

export type GameRecord = ReplyOf<"GET /api/games/{table}">;
export type Mode = socket.TableSnapshot["mode"];
export type Move = socket.TableSnapshot["history"][number];
export type Outcome = Omit<socket.Finished, "type" | "table" | "seq" | "next" | "re">;
export type TableEvent = Exclude<Extract<socket.Frame, { seq: number }>, socket.TableSnapshot>;

/** Anybody who can be shown with a name and a face. */
export interface Person {
  name: string;
  bot?: boolean;
  avatar?: number;
}
