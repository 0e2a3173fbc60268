import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  showHand: { en: "Show", zh: "明牌" },
  showHandMeaning: {
    en: "Show your hand to everybody, for twice the stakes",
    zh: "向所有人亮出手牌，倍数翻一倍",
  },
  landlordsHand: { en: "Landlord's open hand", zh: "地主明牌" },
});

explainProblems({
  cannot_open: {
    en: "Only the landlord may show a hand, and only where the room allows it.",
    zh: "只有地主能明牌，而且需要房间允许。",
  },
});
