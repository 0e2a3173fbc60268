import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  tagline: { en: "Six deals against par", zh: "六副牌，挑战基准分" },
  progress: { en: "{count} of 6 played", zh: "已打 {count}/6 副" },
  streak: { en: "{days}-day streak", zh: "连续 {days} 天" },
  bestStreak: { en: "Best {days}", zh: "最长 {days} 天" },
  points: { en: "{points} points", zh: "得 {points} 分" },
  onePoint: { en: "1 point", zh: "得 1 分" },
  tab_deals: { en: "Your deals", zh: "我的牌局" },
  tab_today: { en: "Today", zh: "今日榜" },
  tab_yesterday: { en: "Yesterday", zh: "昨日榜" },
  terms: {
    en: "Six deals a day against two Hard bots. Par is what that bot scores with your cards. Beat par for 2 points, or match it for 1. A deal that you quit, or mostly leave to autoplay, gives none.",
    zh: "每天六副牌，对手是两个困难机器人。基准分是该机器人拿你的牌打出的成绩。超过得 2 分，持平得 1 分，中途退出或大半时间托管不得分。",
  },
  playDeal: { en: "Play deal {number}", zh: "打第 {number} 副" },
  nextDeal: { en: "Next deal", zh: "下一副" },
  seeList: { en: "The day's list", zh: "今日榜" },
  nextDay: { en: "New deals in {hours} h {minutes} min", zh: "{hours} 小时 {minutes} 分后更新" },
  dealOf: { en: "Daily\n{number} of 6", zh: "每日挑战\n{number}/6" },
  deal_2: { en: "Beat par", zh: "超过基准分" },
  deal_1: { en: "Matched par", zh: "与基准分持平" },
  deal_0: { en: "Below par", zh: "低于基准分" },
  givenUp: { en: "Given up", zh: "已放弃" },
  ownScore: { en: "You {score}", zh: "你 {score}" },
  parScore: { en: "Par {score}", zh: "基准分 {score}" },
  awaitingPar: { en: "Waiting for par…", zh: "正在计算基准分…" },
  toCome: { en: "Not played yet", zh: "未开始" },
  underWay: { en: "Under way", zh: "进行中" },
  givenBack: {
    en: "This deal does not count. You get another.",
    zh: "这副牌不计成绩，可以补打一副。",
  },
  margin: { en: "Margin {margin}", zh: "分差 {margin}" },
  nobodyListed: { en: "Nobody has finished a deal.", zh: "还没有人打完一副牌。" },
});

explainProblems({
  no_deals_left: {
    en: "You have played all six of today's deals.",
    zh: "今天的六副牌已经打完了。",
  },
});
