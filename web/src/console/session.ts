// Who is signed in, and which screen they are on.

import { signal } from "@preact/signals";
import { language } from "../language/language";
import type { ReplyOf } from "./api";

export type Session = ReplyOf<"GET /api/sessions/current">;
export type Role = Session["role"];

export const ROLES: Role[] = ["viewer", "moderator", "admin"];

export const session = signal<Session | null>(null);

/** This only hides buttons. The server checks every request itself. */
export const isAtLeast = (role: Role) =>
  ROLES.indexOf(session.value?.role ?? "viewer") >= ROLES.indexOf(role);

export const roomName = (id: string | null) =>
  session.value?.rooms.find((room) => room.id === id)?.name?.[language.value] ?? id ?? "";

/** The address's fragment, such as `#/players/ID`. */
export const fragment = signal(location.hash);

addEventListener("hashchange", () => {
  fragment.value = location.hash;
  scrollTo(0, 0);
});
