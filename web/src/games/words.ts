import { say as base } from "../game/words";

export const say = base.with({
  myGames: { en: "My games", zh: "我的牌局" },
  noGames: { en: "You have no finished games yet.", zh: "还没有打完的牌局。" },
  newer: { en: "Newer", zh: "上一页" },
  older: { en: "Older", zh: "下一页" },
  practiceGame: { en: "Practice", zh: "练习" },
  friendsTable: { en: "Friends' table", zh: "好友桌" },
  forChips: { en: "for chips", zh: "筹码局" },
  forFun: { en: "no chips", zh: "不计筹码" },
  refunded: { en: "refunded", zh: "已退还" },
});
