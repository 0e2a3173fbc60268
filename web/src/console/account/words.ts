import { explainProblems } from "../../language/problems";
import { say as base } from "../words";

export const say = base.with({
  signIn: { en: "Sign in", zh: "登录" },
  signOut: { en: "Sign out", zh: "退出登录" },
  signInMeaning: {
    en: "The console is for staff. A player's account does not work here.",
    zh: "管理后台仅供工作人员使用，玩家账号无法登录。",
  },
  firstAdmin: {
    en: "Choose a user name and a password for the first admin.",
    zh: "请为第一位管理员设置用户名和密码。",
  },
  makeAccount: { en: "Make the account", zh: "创建账号" },
  appCode: { en: "Code from your app", zh: "验证器中的动态码" },
  presentPassword: { en: "Present password", zh: "当前密码" },
  newPassword: { en: "New password", zh: "新密码" },
  changePassword: { en: "Change the password", zh: "修改密码" },
  passwordMeaning: {
    en: "Changing it signs your other devices out.",
    zh: "修改后，其他设备会退出登录。",
  },
  secondStep: { en: "Second step", zh: "两步验证" },
  secondStepMeaning: {
    en: "Signing in then also takes a code from a one-time-password app on your phone.",
    zh: "开启后，登录时还需输入手机验证器应用中的动态码。",
  },
  on: { en: "On", zh: "已开启" },
  off: { en: "Off", zh: "未开启" },
  turnOn: { en: "Turn the second step on", zh: "开启两步验证" },
  turnOff: { en: "Turn the second step off", zh: "关闭两步验证" },
  scan: {
    en: "Scan this with the app, or type the key into it.",
    zh: "请用验证器扫描二维码，或手动输入密钥。",
  },
});

explainProblems({
  wrong_password: { en: "That user name and password do not match.", zh: "用户名或密码不正确。" },
  wrong_present_password: { en: "That is not your present password.", zh: "当前密码不正确。" },
  too_many_passwords: {
    en: "Too many passwords have been tried. Wait ten minutes.",
    zh: "密码尝试次数太多，请十分钟后再试。",
  },
  password_too_short: {
    en: "A password needs at least 8 characters.",
    zh: "密码至少需要 8 个字符。",
  },
  password_too_long: { en: "A password has at most 128 characters.", zh: "密码最多 128 个字符。" },
  code_needed: { en: "Now type the code from your app.", zh: "请输入验证器中的动态码。" },
  wrong_code: {
    en: "That code is wrong, or has been used. Wait for the next.",
    zh: "动态码错误或已用过，请等下一个。",
  },
  wrong_key: {
    en: "This link is out of date. Use the one that ddz up printed last.",
    zh: "链接已失效，请使用 ddz up 最近打印的链接。",
  },
  has_staff: {
    en: "There is an admin already. Sign in, or ask them for an account.",
    zh: "已经有管理员了。请登录，或请管理员为你开通账号。",
  },
});
