import { say as base } from "../game/words";
import { explainProblems } from "../language/problems";

export const say = base.with({
  practice: { en: "Practice", zh: "人机练习" },
  level: { en: "The bots' level", zh: "机器人难度" },
  level_easy: { en: "Easy", zh: "简单" },
  level_fast: { en: "Normal", zh: "普通" },
  level_strong: { en: "Hard", zh: "困难" },
  practiceLabel: { en: "Practice\nno chips", zh: "练习局\n不计筹码" },
  practiceMode: { en: "The rules to practise", zh: "练习的玩法" },
});

explainProblems({
  too_many_games: {
    en: "You have started many games just now. Wait a minute.",
    zh: "开局太频繁，请一分钟后再试。",
  },
});
