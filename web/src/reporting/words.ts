import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  report: { en: "Report a player", zh: "举报玩家" },
  meaning: {
    en: "The staff will see this game, and that the report is yours. The player will not.",
    zh: "管理员会看到这局牌和举报人，被举报者不会知道。",
  },
  sent: { en: "Thank you. The staff have your report.", zh: "谢谢，举报已提交。" },
  who: { en: "Who", zh: "举报谁" },
  why: { en: "Why", zh: "原因" },
  collusion: { en: "Collusion", zh: "串通作弊" },
  throwing: { en: "Losing on purpose", zh: "故意输牌" },
  stalling: { en: "Stalling", zh: "恶意拖延" },
  name: { en: "An offensive name", zh: "昵称不当" },
  pestering: { en: "Pestering", zh: "骚扰他人" },
  send: { en: "Send", zh: "提交" },
});

explainProblems({
  reported_enough: { en: "You have made all of today's reports.", zh: "今天的举报次数已用完。" },
  not_reportable: { en: "You cannot report yourself.", zh: "不能举报自己。" },
  deleted: { en: "That account has been deleted.", zh: "该账号已删除。" },
});
