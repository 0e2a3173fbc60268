import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  balance: { en: "Balance: {chips} chips", zh: "余额：{chips} 筹码" },
  rooms: { en: "Rooms", zh: "房间" },
  modes: { en: "Modes", zh: "玩法" },
  chooseRoom: { en: "Lobby · choose a room", zh: "大厅 · 请选择房间" },
  roomCounts: {
    en: "{playing}\u00a0playing\u00a0· {waiting}\u00a0waiting",
    zh: "{playing}\u00a0人在玩\u00a0· {waiting}\u00a0人等待",
  },
  roomEntry: { en: "Entry {chips}+", zh: "{chips} 筹码准入" },
  roomTooDear: { en: "Needs {chips} chips", zh: "{chips} 筹码准入" },
  roomWhileSeated: { en: "Finish your game first", zh: "请先完成当前牌局" },
  stillPlaying: {
    en: "Your game goes on, with autoplay holding your cards.",
    zh: "牌局仍在进行，已为你托管。",
  },
  returnToTable: { en: "Back to the table", zh: "返回牌桌" },
  endedMeanwhile: {
    en: "Your game is over: {verdict} ({score})",
    zh: "上一局已结束：{verdict}（{score}）",
  },
  seeResult: { en: "See the result", zh: "查看结算" },
  quickStart: { en: "Quick start", zh: "快速开始" },
  topUp: { en: "Get a top-up", zh: "领取补助" },
  tooPoor: {
    en: "You have too few chips for any room. There is one top-up a day.",
    zh: "筹码不够进入任何房间了。每天可领一次补助。",
  },
  news_topped_up: {
    en: "The house has topped up your chips. Good luck!",
    zh: "补助已到账，祝你好运！",
  },
  topUpDue: {
    en: "You have too few chips for any room. Your next top-up is due {time}.",
    zh: "筹码不够进入任何房间了。下次补助可在 {time} 领取。",
  },
});

explainProblems({
  not_poor: { en: "You have enough chips to play.", zh: "你的筹码还够玩，暂不能领补助。" },
  topped_up_today: {
    en: "You have had today's top-up. Practice and friends' tables are free.",
    zh: "今天的补助已领过。人机练习和好友桌不需要筹码。",
  },
});
