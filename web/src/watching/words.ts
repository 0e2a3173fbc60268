import { say as base } from "../friends/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  watch: { en: "Watch", zh: "观战" },
  watchAGame: { en: "Watch a game", zh: "先去观战" },
  watching: { en: "Watching", zh: "观战中" },
  liveTables: { en: "Games to watch", zh: "观战" },
  noLiveTables: {
    en: "No game is on just now. New ones will appear here.",
    zh: "现在没有进行中的牌局，开局后会自动出现在这里。",
  },
  watcherCount: { en: "{count} watching", zh: "{count} 人观战" },
  copyWatchLink: { en: "Copy a link to watch", zh: "复制观战链接" },
  watchLinkCopied: {
    en: "Link copied. Anybody can watch with it.",
    zh: "观战链接已复制，发给朋友就能看。",
  },
  watchedTurn: { en: "Watching · {name} to move", zh: "观战中 · 轮到{name}" },
  intermission: { en: "Waiting for the next game…", zh: "等待下一局开始…" },
});

explainProblems({
  no_code: { en: "Type the table's code, or paste its link.", zh: "请输入桌号，或粘贴链接。" },
  unknown_table: {
    en: "No such game is under way, and none is on record.",
    zh: "找不到这局牌：没有在进行，也没有记录。",
  },
  too_many_watchers: {
    en: "There is no room for more watchers just now.",
    zh: "观战人数已满，请稍后再试。",
  },
  full: { en: "The next game has no room for more watchers.", zh: "下一局的观战人数已满。" },
  gone: { en: "That table has closed.", zh: "这张桌已解散。" },
});
