import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  link_connecting: { en: "Connecting…", zh: "正在连接…" },
  link_offline: { en: "Connection lost. Reconnecting…", zh: "连接已断开，正在重连…" },
  link_blocked: {
    en: "The server answers, but the game's connection is blocked. A proxy or firewall may not allow WebSockets: try another network.",
    zh: "服务器正常，但游戏连接被拦截了。代理或防火墙可能不允许 WebSocket，请换个网络试试。",
  },
  replaced: { en: "Playing somewhere else", zh: "已在别处打开" },
  replacedMeaning: {
    en: "The game is open in another tab or on another device.",
    zh: "游戏已在另一个标签页或设备上打开。",
  },
  playHere: { en: "Play here", zh: "在这里继续" },
  banned: { en: "Account banned", zh: "账号已被封禁" },
  bannedMeaning: {
    en: "The operator of this server has banned this account.",
    zh: "该账号已被本服务器的管理员封禁。",
  },
});

explainProblems({
  unauthorized: {
    en: "You are signed out. Sign in, or choose a name to start again.",
    zh: "你已退出登录。请重新登录，或起一个新昵称。",
  },
});
