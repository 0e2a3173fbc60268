// The console explains these too.

import { explainProblems } from "../../language/problems";

/** A tournament's name is refused with the same causes as a player's, which has other limits. */
export const asTournamentProblem = (code: string) =>
  code.startsWith("name_") && code !== "name_forbidden" ? "bad_tournament_name" : code;

explainProblems({
  unknown_tournament: {
    en: "There is no such tournament. Check the link.",
    zh: "找不到这场比赛，请检查链接。",
  },
  unknown_round: { en: "The tables are being drawn.", zh: "正在分桌。" },
  not_organiser: { en: "Only the organiser may do that.", zh: "只有组织者可以这样做。" },
  already_entered: { en: "You have joined already.", zh: "你已经报名了。" },
  not_entered: { en: "That player is not in this tournament.", zh: "该玩家不在这场比赛中。" },
  tournament_full: { en: "This tournament is full.", zh: "比赛名额已满。" },
  entry_closed: {
    en: "Half of the rounds have begun, so nobody new can join.",
    zh: "比赛已过半，不能再报名。",
  },
  removed: { en: "You have been removed from this tournament.", zh: "你已被移出这场比赛。" },
  not_open: { en: "This tournament has started already.", zh: "比赛已经开始了。" },
  has_ended: { en: "This tournament has ended.", zh: "比赛已经结束了。" },
  too_few: { en: "A tournament needs two entrants to start.", zh: "至少两人报名才能开赛。" },
  too_many_tournaments: {
    en: "You have three unfinished tournaments. Call one off, or let it end.",
    zh: "你已有三场未结束的比赛，请先取消或打完一场。",
  },
  too_many_entered: {
    en: "You are in too many tournaments. Leave one first.",
    zh: "你报名的比赛太多了，请先退出一场。",
  },
  server_has_enough: {
    en: "The server has no room for another tournament now.",
    zh: "服务器上的比赛已达上限，请稍后再试。",
  },
  bad_tournament_name: {
    en: "A tournament's name has 1 to 40 characters that can be seen.",
    zh: "比赛名称需为 1 到 40 个可见字符。",
  },
  bad_rounds: { en: "A tournament has 1 to 9 rounds.", zh: "轮数需为 1 到 9。" },
  bad_deals: { en: "A round has 1 to 6 deals.", zh: "每轮需为 1 到 6 副。" },
  bad_size: { en: "A tournament takes 2 to 3,000 entrants.", zh: "人数上限需为 2 到 3,000。" },
  bad_break_seconds: { en: "A break lasts an hour at most.", zh: "轮间休息最长一小时。" },
  bad_repeats: {
    en: "A tournament that repeats needs a time to start at.",
    zh: "重复举办的比赛需要设定开赛时间。",
  },
  no_start: { en: "Give the day and the time of the start.", zh: "请填写开赛的日期和时间。" },
  start_in_past: { en: "That time has passed.", zh: "这个时间已经过去了。" },
  start_too_far: { en: "It must start within 30 days.", zh: "开赛时间需在 30 天以内。" },
});
