import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  roomBids: { en: "Bids {bids}", zh: "叫分 {bids}" },
  room_rob: { en: "Rob, stake {base}", zh: "抢地主 · 底分 {base}" },
  room_wild: { en: "Wild, stake {base}", zh: "癞子 · 底分 {base}" },
});

explainProblems({
  unknown_room: { en: "That room has closed.", zh: "该房间已关闭。" },
  insufficient_balance: {
    en: "You have too few chips for this room.",
    zh: "你的筹码不够进入这个房间。",
  },
});
