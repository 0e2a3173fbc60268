import { explainProblems } from "../language/problems";
import { say as base } from "../ui/words";

export const say = base.with({
  tagline: {
    en: "One landlord, two peasants. First to run out of cards wins.",
    zh: "一个地主，两个农民，先出完牌的一方获胜。",
  },
  yourName: { en: "Your name", zh: "你的昵称" },
  enter: { en: "Enter the lobby", zh: "进入大厅" },
  invited: {
    en: "A friend has asked you to their table. Choose a name to sit down.",
    zh: "好友邀请你同桌。起个名字就可以入座。",
  },
  deadInvitation: {
    en: "That invitation is no longer good. Ask your friend for a new link.",
    zh: "邀请已失效，请向好友要一个新链接。",
  },
  acceptInvitation: { en: "Sit down", zh: "入座" },
  account: { en: "Account", zh: "账号" },
  username: { en: "User name", zh: "用户名" },
  password: { en: "Password", zh: "密码" },
  presentPassword: { en: "Present password", zh: "当前密码" },
  newPassword: { en: "New password", zh: "新密码" },
  showPassword: { en: "Show the password", zh: "显示密码" },
  avatars: { en: "Your picture", zh: "你的头像" },
  avatar: { en: "Picture {number}", zh: "头像 {number}" },
  save: { en: "Save", zh: "保存" },
  saved_name: { en: "Your name is changed.", zh: "昵称已修改。" },
  saved_password_added: {
    en: "Your password is set. You can now sign in on any device.",
    zh: "密码已设置，现在可以在其他设备登录了。",
  },
  saved_password_changed: {
    en: "Your password is changed, and your other devices are signed out.",
    zh: "密码已修改，其他设备已退出登录。",
  },
  guestMeaning: {
    en: "You are a guest. Add a password to keep your chips and play on other devices.",
    zh: "你现在是游客。设置密码后可保住筹码，并在其他设备登录。",
  },
  memberMeaning: { en: "Signed in as {username}.", zh: "已登录：{username}" },
  add_password_title: { en: "Add a password", zh: "设置密码" },
  add_password_meaning: {
    en: "Only the operator can reset it, so check it before you save it.",
    zh: "密码只能由管理员重置，保存前请先核对。",
  },
  add_password_yes: { en: "Save", zh: "保存" },
  change_password_title: { en: "Change the password", zh: "修改密码" },
  change_password_meaning: {
    en: "Your other devices will be signed out.",
    zh: "修改后，其他设备会退出登录。",
  },
  change_password_yes: { en: "Save", zh: "保存" },
  resetMeaning: {
    en: "Your code works only once. Choose a new password now.",
    zh: "重置码只能用一次，请现在设置新密码。",
  },
  haveAccount: { en: "I have an account", zh: "我已有账号" },
  sign_in_title: { en: "Sign in", zh: "登录" },
  sign_in_meaning: {
    en: "With your user name, and your password or a reset code.",
    zh: "请输入用户名，以及密码或重置码。",
  },
  sign_in_yes: { en: "Sign in", zh: "登录" },
  replaceGuestMeaning: {
    en: "Once you sign in, this guest account and its chips cannot be reached again.",
    zh: "登录后，当前游客账号及其筹码将无法找回。",
  },
  signOut: { en: "Sign out", zh: "退出登录" },
  delete_title: { en: "Delete the account", zh: "删除账号" },
  delete_meaning: {
    en: "Your chips and your list of games go with it. This cannot be undone.",
    zh: "筹码和牌局列表将一并删除，且无法恢复。",
  },
  delete_yes: { en: "Delete for good", zh: "永久删除" },
  accountDeleted: { en: "Your account has been deleted.", zh: "账号已删除。" },
  noPasswordYet: {
    en: "You came in with a reset code, and have no password yet.",
    zh: "你是用重置码登录的，还没有设置密码。",
  },
  ask_sign_out_title: { en: "Sign out with no password?", zh: "还没设置密码就退出吗？" },
  ask_sign_out_meaning: {
    en: "Your reset code soon expires. After that, only the operator can let you back in.",
    zh: "重置码很快会失效，之后只有管理员才能帮你重新登录。",
  },
  ask_sign_out_no: { en: "Choose a password", zh: "设置密码" },
  ask_sign_out_yes: { en: "Sign out", zh: "仍要退出" },
});

explainProblems({
  too_many_passwords: {
    en: "Too many passwords have been tried. Wait ten minutes.",
    zh: "密码尝试次数太多，请十分钟后再试。",
  },
  bad_username: {
    en: "A user name has 2 to 32 letters, digits, dots, dashes or underscores.",
    zh: "用户名为 2 到 32 个字母、汉字、数字、点、横线或下划线。",
  },
  password_too_short: {
    en: "A password needs at least 8 characters.",
    zh: "密码至少需要 8 个字符。",
  },
  password_too_long: { en: "A password has at most 128 characters.", zh: "密码最多 128 个字符。" },
  wrong_present_password: { en: "That is not your present password.", zh: "当前密码不正确。" },
  has_password: { en: "This account has a password already.", zh: "该账号已经设置过密码。" },
  no_password: {
    en: "Add a password first, or you could never return.",
    zh: "请先设置密码，否则将无法再登录。",
  },
  too_many_signups: {
    en: "Too many people have signed up from your network. Wait a minute.",
    zh: "你所在的网络注册太频繁，请一分钟后再试。",
  },
  username_taken: { en: "Somebody else has that user name.", zh: "该用户名已被使用。" },
  wrong_password: { en: "That user name and password do not match.", zh: "用户名或密码不正确。" },
  name_forbidden: {
    en: "That name is not allowed here. Please choose another.",
    zh: "昵称含有不允许的词，请换一个。",
  },
  name_taken: {
    en: "A member has that name, or one that looks like it.",
    zh: "已有会员使用相同或相似的昵称。",
  },
  name_locked: {
    en: "Staff have set your name. Ask them if you want another.",
    zh: "你的昵称由管理员设定，如需修改请联系管理员。",
  },
  name_length: { en: "A name has 1 to 20 characters.", zh: "昵称需为 1 到 20 个字符。" },
  name_characters: { en: "A name cannot have control characters.", zh: "昵称不能含控制字符。" },
  name_invisible: {
    en: "A name needs at least one visible character.",
    zh: "昵称至少要有一个可见字符。",
  },
  too_many_signups_today: {
    en: "Too many people have signed up from your network today. Try again tomorrow.",
    zh: "你所在的网络今天注册的人太多了，请明天再试。",
  },
});
