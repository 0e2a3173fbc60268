import { say as base } from "../game/words";

export const say = base.with({
  leaders: { en: "Leaders", zh: "排行榜" },
  leaderboard: { en: "Leaderboard", zh: "排行榜" },
  period_all: { en: "All time", zh: "总榜" },
  period_week: { en: "This week", zh: "周榜" },
  boardMeaning_all: {
    en: "By rating, after {count} games for chips with no bots.",
    zh: "按等级分排名，打满 {count} 局真人筹码局即可上榜。",
  },
  boardMeaning_week: {
    en: "Rating gained since {since}, in {count} games or more.",
    zh: "按 {since} 以来的涨分排名，至少 {count} 局。",
  },
  boardEmpty_all: {
    en: "Nobody is ranked yet. It takes {count} games for chips with no bots.",
    zh: "还没有人上榜。打满 {count} 局真人筹码局即可上榜。",
  },
  boardEmpty_week: {
    en: "Nobody is ranked this week. It takes {count} games for chips with no bots since {since}.",
    zh: "本周还没有人上榜。自 {since} 起打满 {count} 局真人筹码局即可上榜。",
  },
  gamesAndWins: { en: "{games} games · {share} won", zh: "{games} 局 · 胜率 {share}" },
  ratingsAway: {
    en: "Ratings cannot be reached just now. Games are still being counted.",
    zh: "暂时查不到排行和战绩，牌局仍会照常计入。",
  },
  noRatings: { en: "This server keeps no ratings.", zh: "本服务器没有开启排行榜。" },
  career: { en: "Profile", zh: "战绩" },
  myCareer: { en: "Profile", zh: "我的战绩" },
  noCareer: { en: "That player has no profile here.", zh: "找不到这位玩家的战绩。" },
  rank: { en: "Rank {rank}", zh: "第 {rank} 名" },
  gamesToRank: { en: "{count} of {needed} games to be ranked", zh: "上榜进度 {count}/{needed} 局" },
  ratingMeaning: {
    en: "A rating moves with each game for chips among three people. Practice, friends' tables and games with bots do not count.",
    zh: "等级分只随三位真人的筹码局变化；人机练习、好友桌和有机器人的牌局不计。",
  },
  ratingGraph: { en: "The rating over time", zh: "等级分走势" },
  ratingRange: { en: "Low {low} · high {high}", zh: "最低 {low} · 最高 {high}" },
  winRate: { en: "Win rate", zh: "总胜率" },
  asLandlord: { en: "As landlord", zh: "地主胜率" },
  asPeasant: { en: "As peasant", zh: "农民胜率" },
  bombs: { en: "Bombs", zh: "炸弹" },
  springs: { en: "Springs", zh: "春天" },
  chipsWon: { en: "Net chips", zh: "累计输赢" },
  bestWin: { en: "Best win", zh: "单局最高" },
});
