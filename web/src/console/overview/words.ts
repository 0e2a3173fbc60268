import { say as base } from "../words";

export const say = base.with({
  allWell: { en: "All is well.", zh: "一切正常。" },
  service_gone: {
    en: "No {service} service is running. Start one.",
    zh: "没有 {service} 服务在运行，请启动。",
  },
  service_unready: {
    en: "The {service} service runs, but cannot work. Its log says why.",
    zh: "{service} 服务在运行但无法工作，请查看其日志。",
  },
  broker_away: {
    en: "RabbitMQ does not answer, so every game is paused. No turn is lost.",
    zh: "RabbitMQ 无法连接，所有牌局已暂停，不会因此超时。",
  },
  database_away: {
    en: "The database does not answer. Games go on, but there is no history or leaderboard.",
    zh: "数据库无法连接。牌局照常进行，但历史记录和排行榜不可用。",
  },
  redis_nearly_full: {
    en: "Redis is nearly full, so sign-ups and practice are refused. Give it more memory.",
    zh: "Redis 即将写满，注册和人机练习已暂停。请增加内存。",
  },
  outage: {
    en: "Moves are not getting through, so games are paused. No turn is lost.",
    zh: "出牌指令无法送达，牌局已暂停，不会因此超时。",
  },
  slow_moves: {
    en: "Some moves take over half a second. The machine may be overloaded.",
    zh: "部分出牌耗时超过半秒，机器可能过载。",
  },
  backlog: {
    en: "Finished games have waited over a minute for the archive.",
    zh: "已结束的牌局等待归档超过一分钟。",
  },
  dead_letters: {
    en: "Some messages could not be handled. See Server, Dead letters.",
    zh: "有消息无法处理，请查看“服务器 › 死信”。",
  },
  draining: {
    en: "Maintenance is on, so no new game starts. End it under Server.",
    zh: "正在维护，不会开新局。可在“服务器”中恢复。",
  },
  no_backup: { en: "No backup has been taken in the last two days.", zh: "最近两天没有备份。" },
  nothing_is_saved: {
    en: "This server runs embedded. Everything is lost when it stops.",
    zh: "服务器以内嵌模式运行，停止后所有数据都会丢失。",
  },
  liveTables: { en: "Live tables", zh: "进行中的牌桌" },
  waiting: { en: "Waiting", zh: "排队中" },
  move: { en: "A move takes", zh: "出牌耗时" },
  slowest: { en: "99% within {ms} ms", zh: "99% 在 {ms} 毫秒内" },
  noMoves: { en: "none timed lately", zh: "最近没有采样" },
  unarchived: { en: "To be archived", zh: "待归档" },
  lastBackup: { en: "Last backup", zh: "上次备份" },
  byDay: { en: "By day", zh: "每日数据" },
  chipsWon: { en: "Chips won", zh: "赢得的筹码" },
  wonByHouse: { en: "By the house", zh: "庄家净赢" },
  played: { en: "Players", zh: "玩家" },
  signUps: { en: "Sign-ups", zh: "新注册" },
  forChips: { en: "For chips", zh: "筹码局" },
  rooms: { en: "Rooms", zh: "房间" },
  countWaiting: { en: "{count} waiting", zh: "{count} 人等待" },
  countPlaying: { en: "{count} playing", zh: "{count} 人在玩" },
  whoIsOn: { en: "Who is on line", zh: "在线玩家" },
  nobodyOn: { en: "Nobody is on line.", zh: "现在没有人在线。" },
  andMore: { en: "and {count} more", zh: "另有 {count} 人" },
  machinery: { en: "Servers and services", zh: "服务状态" },
  database: { en: "Database", zh: "数据库" },
  up: { en: "Up", zh: "正常" },
  away: { en: "Away", zh: "无法连接" },
  unused: { en: "Not used", zh: "未使用" },
  unknown: { en: "Unknown", zh: "未知" },
  countReady: { en: "{ready} of {count} ready", zh: "{ready}/{count} 就绪" },
});
