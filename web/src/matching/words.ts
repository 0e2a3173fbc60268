import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  matching: { en: "Finding a table", zh: "正在匹配…" },
  matchingIn: { en: "Room: {room}", zh: "{room} · 自动分配桌台" },
  cancelMatching: { en: "Cancel matching", zh: "取消匹配" },
  matchingCount: { en: "{count} of 3 players here…", zh: "已有 {count}/3 位玩家…" },
  cancelUnheard: {
    en: "Your cancel has not reached the server yet, so you may still be seated.",
    zh: "取消请求还没送达服务器，你仍可能被安排入座。",
  },
  botOffer: {
    en: "Nobody about? Practise with two bots, for no chips.",
    zh: "暂时凑不齐？可以和两个机器人练一局，不计筹码。",
  },
  playBots: { en: "Play with bots", zh: "和机器人玩" },
});

explainProblems({
  too_late: { en: "Too late to cancel: you were already seated.", zh: "你已入座，来不及取消了。" },
});
