import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { switchLanguage } from "../language/language";
import { OwnAccount } from "./account/OwnAccount";
import { SignIn } from "./account/SignIn";
import { token, useReading } from "./api";
import { Overview } from "./overview/Overview";
import { ActionDialog, action, closeAction, toast } from "./parts/Action";
import { Loaded } from "./parts/parts";
import { Player } from "./players/Player";
import { Players } from "./players/Players";
import { Reports } from "./reports/Reports";
import { Server } from "./server/Server";
import { fragment, session } from "./session";
import { Table } from "./tables/Table";
import { Tables } from "./tables/Tables";
import { Tournament } from "./tournaments/Tournament";
import { Tournaments } from "./tournaments/Tournaments";
import { say, siteName } from "./words";

const SESSION_MS = 15_000;

/** Each screen's icon, as a path in a box of 24. */
const ICONS = {
  overview: "M4 20V11M10 20V4M16 20v-7M22 20H2",
  players:
    "M9 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8M2 21a7 7 0 0 1 14 0M17 4a4 4 0 0 1 0 7M22 21a7 7 0 0 0-3-6",
  tables: "M9 3h11v15H9zM6 6H4v15h11",
  tournaments: "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3c0 4 2 6 4 6M17 5h4c0 4-2 6-4 6M12 15v6M8 21h8",
  reports: "M5 22V3h14l-3 5 3 5H5",
  server: "M3 4h18v7H3zM3 14h18v7H3zM7 7.5h.1M7 17.5h.1",
};

type Screen = ComponentType<{ id: string }>;

const LISTS: Record<string, Screen> = {
  players: Players,
  tables: Tables,
  tournaments: Tournaments,
  reports: Reports,
  server: Server,
  account: OwnAccount,
};
const DETAILS: Record<string, Screen> = {
  players: Player,
  tables: Table,
  tournaments: Tournament,
  server: Server,
};

export const App = () => (token.value ? <SignedIn key={token.value} /> : <SignIn />);

function SignedIn() {
  const reading = useReading("GET /api/sessions/current", {}, SESSION_MS);
  useLayoutEffect(() => {
    session.value = reading.value ?? null;
  }, [reading.value]);
  useLayoutEffect(() => closeAction, []);

  const [, typed = "", id = ""] = fragment.value.split("/");
  const name = Object.keys(LISTS).includes(typed) ? typed : "overview";
  const Shown = (id && DETAILS[name]) || LISTS[name] || Overview;
  return (
    <div id="console">
      <Navigation present={name} />
      <main id={name}>
        {session.value ? <Shown key={id} id={id} /> : <Loaded of={reading}>{() => null}</Loaded>}
      </main>
      {action.value && <ActionDialog key={action.value.key} asked={action.value} />}
      <p id="toast" role="status">
        {toast.value}
      </p>
    </div>
  );
}

function Navigation({ present }: { present: string }) {
  const member = session.value;
  return (
    <header>
      <p id="site">
        <b>{siteName()}</b>
        <small>{say("console")}</small>
      </p>
      <nav>
        {(Object.keys(ICONS) as (keyof typeof ICONS)[]).map((name) => (
          <a key={name} href={`#/${name}`} aria-current={name === present ? "page" : undefined}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={ICONS[name]} />
            </svg>
            {say(name)}
            {name === "reports" && !!member?.open_reports && <i>{member.open_reports}</i>}
          </a>
        ))}
      </nav>
      <p id="own">
        <a id="own-account" href="#/account">
          <bdi>{member?.name}</bdi>
          <small>{member && say(member.role)}</small>
        </a>
        <button id="language" type="button" onClick={switchLanguage}>
          {say("otherLanguage")}
        </button>
      </p>
    </header>
  );
}
