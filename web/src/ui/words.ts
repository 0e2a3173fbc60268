import { phrasebook } from "../language/phrasebook";
import { givenSiteName } from "../shell/site";

export const say = phrasebook({
  title: { en: givenSiteName ?? "Dou Dizhu", zh: givenSiteName ?? "斗地主" },
  tryAgain: { en: "Try again", zh: "重试" },
  close: { en: "Close", zh: "关闭" },
  loading: { en: "Loading…", zh: "加载中…" },
  copyLink: { en: "Copy the link", zh: "复制链接" },
  copied: { en: "Copied", zh: "已复制" },
  notDownloaded: { en: "Failed. Try again", zh: "下载失败，重试" },
  exit: { en: "Exit", zh: "退出" },
  leave: { en: "Leave", zh: "离开" },
});
