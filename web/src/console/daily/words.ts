import { say as base } from "../words";

export const say = base.with({
  daily: { en: "Daily challenge", zh: "每日挑战" },
  whichDay: { en: "Which day", zh: "日期" },
  nobodyPlayed: { en: "Nobody has played that day.", zh: "当天没有人参加。" },
  noDeals: { en: "No deals that day.", zh: "当天没有参加。" },
  dealsBegun: { en: "deals: {count}", zh: "{count} 副" },
  againstPar: { en: "{margin} against par", zh: "与基准分相差 {margin}" },
  points: { en: "points: {points}", zh: "得 {points} 分" },
  streaks: { en: "Streak: {streak}. Best: {best}.", zh: "连续 {streak} 天，最长 {best} 天。" },
  scoreAndPar: { en: "Scored {score}; par {par}", zh: "得分 {score}，基准分 {par}" },
  unscored: { en: "Not scored yet", zh: "尚未计分" },
  givenUp: { en: "Given up", zh: "已放弃" },
});
