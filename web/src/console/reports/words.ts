import { explainProblems } from "../../language/problems";
import { say as base } from "../players/words";

export const say = base.with({
  fromPlayers: { en: "From players", zh: "玩家举报" },
  noReports: { en: "No reports.", zh: "没有举报。" },
  oldestOf: {
    en: "These are the oldest of {count} open reports.",
    zh: "共 {count} 条待处理，以下是最早的一批。",
  },
  from: { en: "From", zh: "举报人" },
  cause_collusion: { en: "Collusion", zh: "串通作弊" },
  cause_throwing: { en: "Losing on purpose", zh: "故意输牌" },
  cause_stalling: { en: "Stalling", zh: "恶意拖延" },
  cause_name: { en: "Offensive name", zh: "昵称不当" },
  cause_pestering: { en: "Pestering", zh: "骚扰他人" },
  dismiss: { en: "Dismiss", zh: "驳回" },
  handled: { en: "Mark as handled", zh: "标为已处理" },
  whatWasDone: { en: "What was done, for the log", zh: "处理结果（记入日志）" },
  dismissed: { en: "Dismissed by {name}", zh: "{name} 已驳回" },
  acted: { en: "Handled by {name}", zh: "{name} 已处理" },
  suspects: { en: "Suspicious accounts", zh: "可疑账号" },
  suspectsMeaning: {
    en: "Found in the games themselves. This proves nothing, so look at the games first.",
    zh: "根据牌局数据自动发现，不能作为定论，请先查看牌局。",
  },
  leastGames: { en: "{count} games or more", zh: "至少 {count} 局" },
  noSuspects: { en: "None at present.", zh: "目前没有。" },
  one_giver: {
    en: "Got {chips} chips from this one player, in {games} games.",
    zh: "{games} 局中，从同一位玩家处得到 {chips} 筹码。",
  },
  new_givers: {
    en: "Got {chips} chips from new accounts, in {games} games.",
    zh: "{games} 局中，从新账号处得到 {chips} 筹码。",
  },
  off_the_board: {
    en: "Kept off the leaderboard after {games} games, because the wins were over newcomers.",
    zh: "已打 {games} 局，但赢的都是新账号，因此未上榜。",
  },
  dismissMeaning: {
    en: "The account is left off this list for a week.",
    zh: "该账号一周内不再出现在此列表。",
  },
});

explainProblems({
  no_report: { en: "That report is gone.", zh: "该举报已不存在。" },
});
