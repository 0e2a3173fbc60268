import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  position: { en: "Position in the game", zh: "回放进度" },
  stepBack: { en: "One move back", zh: "上一步" },
  stepForward: { en: "One move on", zh: "下一步" },
  playBack: { en: "Play back", zh: "播放" },
  pause: { en: "Pause", zh: "暂停" },
  replayTurn: { en: "Move {step} of {total}: {name}", zh: "第 {step}/{total} 步：{name}" },
  nextMove: { en: "Next:", zh: "这一步：" },
  botWould: { en: "The bot would choose:", zh: "机器人会选择：" },
  better: { en: "Better:", zh: "更好：" },
  mark_inaccuracy: { en: "Inaccuracy", zh: "欠佳" },
  mark_mistake: { en: "Mistake", zh: "失误" },
  mark_blunder: { en: "Blunder", zh: "严重失误" },
  review: { en: "Review", zh: "复盘" },
  noReview: { en: "The review did not load.", zh: "复盘没有加载出来。" },
  accuracy: { en: "Accuracy {share}", zh: "准确率 {share}" },
  whoseChance: { en: "Whose win chance to show", zh: "查看谁的胜率" },
  chanceGraph: { en: "The win chance through the game", zh: "整局的胜率走势" },
  chanceOf: {
    en: "Win chance, from what {name} could see: {chance}",
    zh: "{name}视角的胜率：{chance}",
  },
  onlyCertain: {
    en: "With wild cards no chances are estimated. A move is marked only if it gave up a certain win.",
    zh: "癞子玩法不估算胜率，只标出错过必胜的出牌。",
  },
  moveList: { en: "Moves", zh: "出牌记录" },
  copyMoveLink: { en: "Copy link to this move", zh: "复制这一步的链接" },
  download: { en: "Download", zh: "下载" },
  certainWin: { en: "gave up a certain win", zh: "错过必胜" },
  noAccuracy: { en: "Too few moves mattered to give a figure.", zh: "关键的步数太少，无法计算。" },
});

explainProblems({
  no_replay: {
    en: "That game has no replay: it is still being played, or is no longer kept.",
    zh: "该牌局没有回放：尚未结束，或已不再保存。",
  },
});
