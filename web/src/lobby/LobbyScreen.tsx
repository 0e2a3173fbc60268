import type { ComponentChildren } from "preact";
import { number } from "../language/figures";
import { player } from "../session/player";
import { sayLink } from "../session/sayings";
import { Slot } from "../shell/feature";
import { Screen } from "../shell/Screen";
import { Avatar } from "../ui/Avatar";
import { say } from "./words";

interface Props {
  name: string;
  links?: ComponentChildren;
  children: ComponentChildren;
}

/** A screen between games, whose top bar has the player and their tools. */
export const LobbyScreen = ({ name, links, children }: Props) => (
  <Screen
    name={name}
    warning={sayLink()}
    bar={
      <>
        <Profile />
        <nav id="lobby-links" class="tool-group">
          {links}
          <Slot name="lobbyTools" />
        </nav>
      </>
    }
  >
    {children}
  </Screen>
);

function Profile() {
  if (!player.value) return null;
  const { name, balance } = player.value;
  return (
    <div id="profile">
      <Avatar id="profile-avatar" of={player.value} />
      <span>
        <bdi id="profile-name">{name}</bdi>
        <span id="balance" class="chips" title={say("balance", { chips: balance })}>
          {number(balance)}
        </span>
      </span>
    </div>
  );
}
