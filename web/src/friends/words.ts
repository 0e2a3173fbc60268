import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  friends: { en: "Play with friends", zh: "好友开桌" },
  friendsMeaning: {
    en: "Start a table and invite up to two friends. No chips move.",
    zh: "开一张桌，邀请最多两位好友。不计筹码。",
  },
  bidsToPlay: { en: "Game", zh: "玩法" },
  slowClock: { en: "Slow clock", zh: "慢速计时" },
  createTable: { en: "Start a table", zh: "开桌" },
  haveCode: { en: "Code or link", zh: "桌号或链接" },
  joinTable: { en: "Join", zh: "加入" },
  friendsTable: { en: "Friends' table", zh: "好友桌" },
  qrCode: { en: "QR code of the link", zh: "链接的二维码" },
  emptySeat: { en: "Empty seat", zh: "空位" },
  addBots: { en: "Add bots", zh: "加机器人" },
  removeBots: { en: "No bots", zh: "不要机器人" },
  ready: { en: "Ready", zh: "准备" },
  notReady: { en: "Wait", zh: "取消准备" },
  isReady: { en: "Ready", zh: "已准备" },
  isNotReady: { en: "Not ready", zh: "未准备" },
  partyInvite: {
    en: "Share the link or the code, or fill the table with bots.",
    zh: "分享链接或桌号，也可以让机器人补位。",
  },
  partyLocal: {
    en: "This link opens only on this computer. For other devices, start the server with “make run LAN=1”.",
    zh: "此链接只能在本机打开。想让其他设备加入，请用“make run LAN=1”启动。",
  },
  partyWait: { en: "The game starts when everyone is ready.", zh: "全部准备后即开始。" },
  partyScore: {
    en: "Games so far: {count}. The next starts when everyone is ready.",
    zh: "已打 {count} 局。全部准备后开始下一局。",
  },
  partyPlaying: {
    en: "A game is on. You will play in the next one.",
    zh: "本桌正在对局，下一局就轮到你。",
  },
  inGame: { en: "In the game", zh: "对局中" },
  host: { en: "Host", zh: "房主" },
  remove: { en: "Remove {name}", zh: "请{name}离桌" },
  ask_remove_title: { en: "Empty this seat?", zh: "请这位好友离桌？" },
  ask_remove_meaning: {
    en: "{name} will be told, and keeps their score.",
    zh: "{name}会收到通知，已有的积分会保留。",
  },
  ask_remove_no: { en: "Keep them", zh: "取消" },
  ask_remove_yes: { en: "Remove", zh: "请离" },
  ask_part_title: { en: "Leave the friends' table?", zh: "要离开好友桌吗？" },
  ask_part_meaning: {
    en: "You can come back with its link while there is a seat.",
    zh: "只要还有空位，就可以凭链接回来。",
  },
  ask_part_last: {
    en: "You are the last one here, so the table will close.",
    zh: "你是最后一位，离开后本桌将解散。",
  },
  ask_part_sheet: {
    en: "You are the last one here, so the table will close and its score sheet will be lost.",
    zh: "你是最后一位，离开后本桌将解散，战绩也不再保留。",
  },
  ask_part_no: { en: "Stay", zh: "留下" },
  scores: { en: "Scores", zh: "战绩" },
  sheet: { en: "Score sheet", zh: "本桌战绩" },
  total: { en: "Total", zh: "总分" },
  gameNumber: { en: "Game {number}", zh: "第 {number} 局" },
  wantsRematch: { en: "✓ Rematch", zh: "✓ 想再来一局" },
  hasLeft: { en: "Has left", zh: "已离桌" },
  news_party_removed: {
    en: "The host has removed you from the friends' table.",
    zh: "房主已请你离开好友桌。",
  },
  news_party_replaced: {
    en: "Your seat at the friends' table was taken while you were away.",
    zh: "你离线期间，好友桌的座位已让给别人。",
  },
  news_party_expired: {
    en: "Your friends' table has closed after an hour with no play.",
    zh: "好友桌一小时无人游戏，已自动解散。",
  },
  rematch: { en: "Rematch", zh: "再来一局" },
  copyLinkToWatch: { en: "Link to watch", zh: "观战链接" },
  changeInvitation: { en: "Change the invitation", zh: "更换邀请" },
  ask_invitation_title: { en: "Change the invitation?", zh: "要更换邀请吗？" },
  ask_invitation_meaning: {
    en: "The old link and code will stop working. Everybody here keeps their seat, and the link to watch stays the same.",
    zh: "旧的链接和桌号将失效。在座的人不受影响，观战链接也不变。",
  },
  ask_invitation_no: { en: "Keep it", zh: "取消" },
  ask_invitation_yes: { en: "Change it", zh: "更换" },
  partyHostIdle: {
    en: "Waiting for the host. After a minute, a ready friend becomes host.",
    zh: "等待房主准备。一分钟后由已准备的好友接任房主。",
  },
});

explainProblems({
  unknown_code: {
    en: "No table has that code. It may have expired or been changed, or be only for watching.",
    zh: "没有这个桌号：可能已过期或已更换，也可能只是观战码。",
  },
  too_many_tries: {
    en: "Too many wrong codes. Try again in a minute.",
    zh: "输错次数太多，请一分钟后再试。",
  },
  party_full: {
    en: "That table is full. A friend who drops out keeps their seat for five minutes.",
    zh: "这张桌已坐满。掉线好友的座位会保留五分钟。",
  },
  not_in_party: { en: "That friends' table has closed.", zh: "这张好友桌已解散。" },
  not_host: { en: "Only the host can do that.", zh: "只有房主才能这样做。" },
  removed: {
    en: "The host has removed you from that table. Ask them for a new invitation.",
    zh: "房主已请你离桌，需要新的邀请才能再加入。",
  },
});
