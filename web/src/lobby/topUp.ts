import { call } from "../server/http";
import { player, refreshPlayer, takePlayer } from "../session/player";
import { news, problem } from "../shell/messages";
import { say } from "./words";

export async function topUp() {
  const before = player.value?.balance ?? 0;
  const { value, code } = await call("POST /api/me/top-up");
  if (value) takePlayer(value);
  // The reply may have been lost, or an operator may have given them chips.
  else await refreshPlayer();
  const hasMore = (player.value?.balance ?? 0) > before;
  problem.value = hasMore ? null : (code ?? null);
  if (hasMore) news.value = { say: () => say("news_topped_up") };
}
