// Who is signed in, and which screen they are on.

import { signal } from "@preact/signals";
import { language } from "../language/language";
import type { ReplyOf } from "./api";
import { say } from "./words";

export type Session = ReplyOf<"GET /api/sessions/current">;
export type Role = Session["role"];

export const ROLES: Role[] = ["viewer", "moderator", "admin"];

export const session = signal<Session | null>(null);

/** This only hides buttons. The server checks every request itself. */
export const isAtLeast = (role: Role) =>
  ROLES.indexOf(session.value?.role ?? "viewer") >= ROLES.indexOf(role);

export function roomName(id: string | null): string {
  if (id === "@daily") return say("daily");
  return session.value?.rooms.find((room) => room.id === id)?.name?.[language.value] ?? id ?? "";
}

/** Without DDZ_PUBLIC_URL, the game is taken to be on this host. */
export function linkToGame(fragment: string): string {
  const guess = `http://${location.hostname}:${session.value?.game_port}/`;
  return `${session.value?.public_url ?? guess}#${fragment}`;
}

/** The address's fragment, such as `#/players/ID`. */
export const fragment = signal(location.hash);

addEventListener("hashchange", () => {
  fragment.value = location.hash;
  scrollTo(0, 0);
});
