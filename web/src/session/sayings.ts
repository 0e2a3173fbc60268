import { type LinkStatus, linkStatus } from "../server/link";
import { say } from "./words";

/** What is wrong with a connection, if anything: by default the player's own. */
export const sayLink = (status: LinkStatus = linkStatus.value) => say.ifKnown(`link_${status}`);
