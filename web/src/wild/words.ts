import { say as base } from "../game/words";

export const say = base.with({
  wildIs: { en: "The wild rank is {rank}.", zh: "本局癞子是 {rank}。" },
  wildUnknown: {
    en: "The wild rank, shown once there is a landlord",
    zh: "癞子，确定地主后翻开",
  },
  wildCards: { en: "Wild cards", zh: "癞子" },
  playAs: { en: "{count} ways to play", zh: "有 {count} 种出法" },
  keysChooser: {
    en: "Arrows and Enter, or a number · Esc to go back",
    zh: "方向键加 Enter，或按数字键 · Esc 返回",
  },
  wildsAlone: {
    en: "Wild cards alone stand only for themselves.",
    zh: "癞子单独出，只能当本身的点数。",
  },
  need_soft_bomb: {
    en: "You need a soft bomb above {rank}, or a stronger kind.",
    zh: "需要比 {rank} 大的软炸，或硬炸及以上。",
  },
  need_soft_bomb_highest: {
    en: "You need a hard or pure bomb, or the rocket.",
    zh: "需要硬炸、纯癞子炸或王炸。",
  },
  need_hard_bomb: {
    en: "You need a hard bomb above {rank}, or a stronger kind.",
    zh: "需要比 {rank} 大的硬炸、纯癞子炸或王炸。",
  },
  need_hard_bomb_highest: {
    en: "You need a pure bomb or the rocket.",
    zh: "需要纯癞子炸或王炸。",
  },
  guideWild: {
    en: "These tables are played as Rob and double. Once there is a landlord, one rank is turned up, and its four cards are wild: each stands for itself or for any other rank but a joker. Wild cards played alone stand for themselves, and there is no bomb of five. Where your cards can be read in several ways, Play asks which you mean. A drag across a chain with gaps fills them with your wild cards. With 7 wild:",
    zh: "癞子玩法在抢地主玩法的基础上进行。确定地主后翻出一个点数，这四张牌就是癞子，可以当作本身或大小王以外的任何牌。癞子单独出时只算本身的点数，也没有五张的炸弹。所选的牌有多种出法时，按“出牌”后会让你选择。滑动选择缺张的顺子、连对或飞机时，会自动用癞子补上。以 7 是癞子为例：",
  },
  guideBombs: {
    en: "Bombs rise from soft (with a wild card), through hard (with none) and pure (the four wild cards), to the rocket. A soft bomb or a spring doubles the multiplier, and each of the others makes it four times as much. Together they still stop at ×16.",
    zh: "炸弹从小到大依次是软炸（带癞子）、硬炸（不带癞子）、纯癞子炸（四张癞子）和王炸。软炸和春天倍数 ×2，其余炸弹 ×4，合计仍以 16 倍封顶。",
  },
});
