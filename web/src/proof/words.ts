import { say as base } from "../ui/words";

export const say = base.with({
  dealChecked: { en: "Deal checked", zh: "已验牌" },
  dealUnchecked: { en: "Deal not checked", zh: "未验牌" },
  dealMismatch: { en: "This deal failed its check", zh: "验牌不通过" },
  howChecked: {
    en: "Before the deal, the server committed itself to a secret, and then your browser added a random number of its own. The cards follow from every player's secret and number, so the server could not choose them. Your browser has now worked the deal out again, and it matches the cards and the seat that you were given.",
    zh: "发牌前，服务器先对一个密数作出承诺，随后你的浏览器加入了自己的随机数。牌由每位玩家的密数和随机数共同决定，所以服务器无法挑牌。你的浏览器刚刚重新算了一遍，结果与你拿到的牌和座位一致。",
  },
  whyUnchecked: {
    en: "This browser does not have all that it needs to check this deal, as after a change of device. That says nothing about whether the deal was fair.",
    zh: "本浏览器缺少验证这副牌所需的数据，例如中途换了设备。这并不说明发牌是否公平。",
  },
  mismatch_withheld: { en: "The server has revealed no secrets.", zh: "服务器没有公开密数。" },
  mismatch_secret: {
    en: "The secret in your seat is not the one that the server committed itself to.",
    zh: "你座位上的密数与服务器事先的承诺不符。",
  },
  mismatch_entropy: {
    en: "The server did not use your random number.",
    zh: "服务器没有使用你的随机数。",
  },
  mismatch_people: {
    en: "The secrets are not those of the people at the table.",
    zh: "公开的密数与同桌的玩家对不上。",
  },
  mismatch_seats: {
    en: "The seats are not those that the secrets give.",
    zh: "座位与密数算出的结果不符。",
  },
  mismatch_cards: {
    en: "The cards that you were shown are not those that the secrets give.",
    zh: "你看到的牌与密数算出的结果不符。",
  },
  afterMismatch: {
    en: "The server may be faulty, or may have chosen the cards. Keep these values, and show them to the other players.",
    zh: "服务器可能出了故障，也可能挑了牌。请保存下面的数据，并告知其他玩家。",
  },
  value_table: { en: "Table", zh: "牌桌" },
  value_commitment: { en: "The server's commitment", zh: "服务器的承诺" },
  value_entropy: { en: "Your random number", zh: "你的随机数" },
  value_secret: { en: "The secret that it revealed", zh: "公开的密数" },
  value_key: { en: "The deal's key", zh: "这副牌的密钥" },
  copyValues: { en: "Copy these values", zh: "复制这些数据" },
});
