import { say as base } from "../ui/words";

export const say = base.with({
  draining: {
    en: "Maintenance: games under way will finish, and new ones must wait.",
    zh: "维护中：进行中的对局不受影响，暂不开新局。",
  },
  dismiss: { en: "Dismiss", zh: "不再显示" },
  savesNothing: {
    en: "Nothing is saved when this server stops.",
    zh: "本服务器不保存数据，停止后全部消失。",
  },
});
