import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  otherLanguage: { en: "中", zh: "EN" },
  switchLanguage: { en: "切换到中文", zh: "Switch to English" },
  settings: { en: "Settings", zh: "设置" },
  fullScreen: { en: "Full screen", zh: "全屏" },
});

explainProblems({
  other: { en: "That did not work. Please try again.", zh: "操作没有成功，请重试。" },
  too_many_requests: {
    en: "Too many requests. Wait a minute and try again.",
    zh: "请求太频繁，请一分钟后再试。",
  },
  busy: { en: "The server is busy. Try again in a moment.", zh: "服务器繁忙，请稍后再试。" },
  too_large: { en: "That is far too long.", zh: "输入的内容太长了。" },
  rate_limited: {
    en: "Too many tries. Wait a minute and try again.",
    zh: "操作太频繁，请一分钟后再试。",
  },
  unavailable: {
    en: "The server cannot be reached. Try again in a moment.",
    zh: "暂时连不上服务器，请稍后再试。",
  },
  offline: { en: "No connection, so nothing was done.", zh: "网络已断开，操作未执行。" },
  no_reply: {
    en: "No reply came, so this may or may not have worked. Check your connection.",
    zh: "没有收到回应，不确定是否成功。请检查网络。",
  },
  banned: { en: "This account is banned.", zh: "该账号已被封禁。" },
  draining: { en: "No new game can start during maintenance.", zh: "维护期间暂不开新局。" },
  already_seated: { en: "You already have a seat at a table.", zh: "你已经在牌桌上了。" },
  server_full: {
    en: "The server is full. Try again later, or tell its operator.",
    zh: "服务器存储已满，请稍后再试，或联系管理员。",
  },
});
