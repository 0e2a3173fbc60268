import { phrasebook } from "../language/phrasebook";
import { explainProblems } from "../language/problems";
import { givenSiteName } from "../shell/site";

export const say = phrasebook({
  game: { en: "Dou Dizhu", zh: "斗地主" },
  console: { en: "Console", zh: "管理后台" },
  otherLanguage: { en: "中文", zh: "English" },
  overview: { en: "Overview", zh: "概览" },
  daily: { en: "Daily challenge", zh: "每日挑战" },
  players: { en: "Players", zh: "玩家" },
  tables: { en: "Tables", zh: "牌桌" },
  tournaments: { en: "Tournaments", zh: "比赛" },
  reports: { en: "Reports", zh: "举报" },
  server: { en: "Server", zh: "服务器" },
  viewer: { en: "Viewer", zh: "观察员" },
  moderator: { en: "Moderator", zh: "协管员" },
  admin: { en: "Admin", zh: "管理员" },
  loading: { en: "Loading…", zh: "加载中…" },
  justNow: { en: "just now", zh: "刚刚" },
  never: { en: "never", zh: "从未" },
  copy: { en: "Copy", zh: "复制" },
  copied: { en: "Copied", zh: "已复制" },
  close: { en: "Close", zh: "关闭" },
  cancel: { en: "Cancel", zh: "取消" },
  confirm: { en: "Confirm", zh: "确定" },
  done: { en: "Done, and written in the log.", zh: "已完成，并已记入日志。" },
  reason: { en: "Reason, for the log", zh: "原因（记入日志）" },
  more: { en: "Show more", zh: "显示更多" },
  period: { en: "Period", zh: "时间范围" },
  lastDays: { en: "Last {count} days", zh: "最近 {count} 天" },
  older: { en: "Older", zh: "更早" },
  newest: { en: "Newest", zh: "最新" },
  bot: { en: "Bot", zh: "机器人" },
  deletedAccount: { en: "(deleted)", zh: "（已删除）" },
  username: { en: "User name", zh: "用户名" },
  password: { en: "Password", zh: "密码" },
  chips: { en: "Chips", zh: "筹码" },
  games: { en: "Games", zh: "对局" },
  landlord: { en: "Landlord", zh: "地主" },
  peasant: { en: "Peasant", zh: "农民" },
  online: { en: "On line", zh: "在线" },
  banned: { en: "Banned", zh: "已封禁" },
  refunded: { en: "Refunded", zh: "已退还" },
  replay: { en: "Replay", zh: "回放" },
  ended_aborted: { en: "Called off", zh: "已中止" },
  ended_no_bid: { en: "Nobody bid", zh: "无人叫分" },
});

export const siteName = () => givenSiteName ?? say("game");

explainProblems({
  other: { en: "That did not work. Please try again.", zh: "操作没有成功，请重试。" },
  no_answer: {
    en: "The console does not answer. It is safe to try again: nothing is done twice.",
    zh: "后台没有响应。可以放心重试，操作不会重复执行。",
  },
  redis_away: {
    en: "Redis is away or full, so nobody can play. Start it, or give it more memory.",
    zh: "Redis 无法连接或已满，玩家无法游戏。请启动它或增加内存。",
  },
  database_away: {
    en: "The database does not answer, so this cannot be shown now. Games go on.",
    zh: "数据库无法连接，暂时无法显示。牌局不受影响。",
  },
  no_database: {
    en: "This needs a database, and DDZ_DATABASE_URL is not set.",
    zh: "此功能需要数据库，但未设置 DDZ_DATABASE_URL。",
  },
  broker_away: { en: "RabbitMQ does not answer.", zh: "RabbitMQ 无法连接。" },
  no_broker: { en: "The console has no RabbitMQ to ask.", zh: "后台没有配置 RabbitMQ。" },
  damaged: {
    en: "Some stored data is damaged. Run ddz check.",
    zh: "部分数据已损坏，请运行 ddz check。",
  },
  unauthorized: { en: "Please sign in again.", zh: "请重新登录。" },
  forbidden: { en: "Your role may not do that.", zh: "你的角色无权执行此操作。" },
  busy: { en: "The console is busy. Try again in a moment.", zh: "后台繁忙，请稍后再试。" },
  malformed: {
    en: "Check what you typed. A number must be whole, and not too large.",
    zh: "请检查输入。数字须为整数，且不能过大。",
  },
  no_reason: { en: "Give a reason.", zh: "请填写原因。" },
  too_long: { en: "That has more than 200 characters.", zh: "不能超过 200 个字符。" },
  bad_text: {
    en: "A text for players cannot have control characters.",
    zh: "给玩家看的文字不能含控制字符。",
  },
  repeated: {
    en: "That was done the first time, but the reply was lost. Close this, and look at the screen.",
    zh: "第一次已经执行，只是回复丢失了。请关闭窗口查看结果。",
  },
  bad_username: {
    en: "A user name has 2 to 32 letters, digits, dots, dashes or underscores.",
    zh: "用户名为 2 到 32 个字母、汉字、数字、点、横线或下划线。",
  },
});
