import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  forMembers: { en: "Members only", zh: "仅限会员" },
  invited: { en: "You are invited", zh: "你已受邀" },
  meaning: {
    en: "To join, you need an invitation from the staff.",
    zh: "加入需要管理员发出的邀请。",
  },
  code: { en: "Invitation code or link", zh: "邀请码或邀请链接" },
  join: { en: "Join", zh: "加入" },
});

explainProblems({
  invitation_needed: {
    en: "That invitation is mistyped, used up or too old. Ask for a new one.",
    zh: "邀请码有误、已用完或已过期，请重新索取。",
  },
  members_only: {
    en: "Only members may watch here. Sign in first.",
    zh: "仅会员可以观战，请先登录。",
  },
});
