// Which of this browser's tabs has the account. The server lets only one socket have it, and a tab
// that connects takes it, so the tabs keep each other informed through their storage.

import { randomId } from "../server/socket";
import { inThisTab, recall, remember } from "../shell/storage";

/** What the tab that has the account last said of itself. */
type Standing = "engaged" | "idle" | "gone";

export const RENEW_MS = 10_000;
// A hidden tab's timers may run only once a minute. After longer, the tab has crashed.
const BELIEVED_MS = 75_000;

const thisTab = randomId();
const openedAt = Date.now();
/** What this tab was called before it was refreshed. */
const formerTab = inThisTab.recall("tab");

export function takeAccount() {
  remember("tab", thisTab);
  inThisTab.remember("tab", thisTab);
}

export const hasAccount = () => recall("tab") === thisTab;

/** Whether this tab had the account until it was refreshed. */
export const hadAccount = () => formerTab !== null && recall("tab") === formerTab;

export function tellOtherTabs(standing: Standing) {
  if (hasAccount()) remember("standing", `${thisTab} ${standing} ${Date.now()}`);
}

function otherTab(): { standing: string; at: number } | null {
  const [tab, standing = "", at] = (recall("standing") ?? "").split(" ");
  const isOther = tab === recall("tab") && tab !== thisTab && tab !== formerTab;
  return isOther ? { standing, at: Number(at) } : null;
}

/** Whether another tab is in a game, or on its way to one. */
export function isOtherTabEngaged(): boolean {
  const other = otherTab();
  return other?.standing === "engaged" && Date.now() - other.at < BELIEVED_MS;
}

/** Whether another tab has been closed, since this one opened, while it had the account. */
export function hasOtherTabGone(): boolean {
  const other = otherTab();
  return other?.standing === "gone" && other.at >= openedAt;
}
