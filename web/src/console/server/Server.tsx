import { Heading } from "../parts/parts";
import { DeadLetters } from "./DeadLetters";
import { Invitations } from "./Invitations";
import { Log } from "./Log";
import { Notices } from "./Notices";
import { Staff } from "./Staff";
import { say } from "./words";

const TABS = {
  notices: Notices,
  invitations: Invitations,
  staff: Staff,
  letters: DeadLetters,
  log: Log,
};
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

export function Server({ id }: { id: string }) {
  const present = NAMES.find((name) => name === id) ?? "notices";
  const Tab = TABS[present];
  return (
    <>
      <Heading title={say("server")} />
      <nav class="tabs">
        {NAMES.map((name) => (
          <a
            key={name}
            href={`#/server/${name}`}
            aria-current={name === present ? "page" : undefined}
          >
            {say(name)}
          </a>
        ))}
      </nav>
      <Tab />
    </>
  );
}
