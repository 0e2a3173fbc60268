import { say as base } from "../game/words";

export const say = base.with({
  mute: { en: "Mute", zh: "静音" },
  voice: { en: "Spoken plays", zh: "报牌语音" },
  vibration: { en: "Vibration", zh: "振动" },
  notify: { en: "Notify me of my turn", zh: "轮到我时通知" },
  notifyBlocked: { en: "Notifications are blocked", zh: "通知已被浏览器禁止" },
  notifySeated: { en: "You have a seat: the game is starting.", zh: "已为你配好桌，牌局开始了。" },
  saidWords: { en: "{name}: {words}", zh: "{name}：{words}" },
  saidPlayed: { en: "{name} plays {cards}.", zh: "{name}出了{cards}。" },
  saidPassed: { en: "{name} passes.", zh: "{name}不出。" },
  saidLandlord: { en: "{name} is the landlord.", zh: "{name}成为地主。" },
  saidHurry: { en: "Five seconds left.", zh: "还剩五秒。" },
  callPass: { en: "Pass", zh: "不要" },
  callWild: { en: "{rank}s are wild", zh: "癞子是{rank}" },
  call_pair: { en: "Pair of {rank}s", zh: "对{rank}" },
  call_trio: { en: "Three {rank}s", zh: "三个{rank}" },
  spoken_J: { en: "jack", zh: "勾" },
  spoken_Q: { en: "queen", zh: "圈" },
  spoken_A: { en: "ace", zh: "尖" },
  spoken_2: { en: "two", zh: "二" },
});
