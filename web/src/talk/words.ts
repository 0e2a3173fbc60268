import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  talk: { en: "Table talk", zh: "聊天" },
  muteTalk: { en: "Hide what others say", zh: "屏蔽他人发言" },
  onlyPlayersTalk: { en: "Only the players can talk.", zh: "观战时不能发言。" },
  phrase_hello: { en: "Hello!", zh: "大家好！" },
  phrase_good_luck: { en: "Good luck!", zh: "祝你好运！" },
  phrase_well_played: { en: "Well played!", zh: "打得漂亮！" },
  phrase_thanks: { en: "Thank you!", zh: "谢谢！" },
  phrase_sorry: { en: "Sorry!", zh: "不好意思！" },
  phrase_one_moment: { en: "One moment, please", zh: "稍等，我想想" },
  phrase_hurry_up: { en: "Hurry up, please", zh: "麻烦快一点哦" },
  phrase_good_game: { en: "Good game!", zh: "这局真过瘾！" },
  phrase_smile: { en: "Smile", zh: "微笑" },
  phrase_laugh: { en: "Laugh", zh: "大笑" },
  phrase_wow: { en: "Wow", zh: "惊讶" },
  phrase_cry: { en: "Cry", zh: "大哭" },
});

explainProblems({
  talking_too_fast: {
    en: "Wait a few seconds before you say more.",
    zh: "发言太快了，过几秒再说吧。",
  },
  talk_is_over: {
    en: "This game ended too long ago for talk.",
    zh: "牌局结束太久，不能再发言了。",
  },
});
