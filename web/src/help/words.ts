import { say as base } from "../game/words";

export const say = base.with({
  rulesShort: { en: "Rules", zh: "玩法" },
  howToPlay: { en: "How to play", zh: "玩法说明" },
  playerId: { en: "Player {id}", zh: "玩家编号 {id}" },
  helpAim: {
    en: "Three players get 17 cards each. The highest bidder becomes the landlord, takes the 3 kitty cards and plays against the two peasants. The first player to run out wins for their side.",
    zh: "三人各得 17 张牌。叫分最高者成为地主，拿走 3 张底牌，对抗两位农民。谁先出完牌，谁的一方就获胜。",
  },
  helpTurns: {
    en: "The landlord leads. In turn, play the same kind and number of cards but higher, or pass. After two passes, the last player leads again. From low to high: 3 to 10, J, Q, K, A, 2, small joker, big joker. Suits never matter.",
    zh: "地主先出。之后轮流出牌型和张数相同、点数更大的牌，或者不出；两家不出后，由最后出牌者重新先出。点数从小到大：3 到 10、J、Q、K、A、2、小王、大王，不分花色。",
  },
  helpKinds: { en: "Combinations", zh: "牌型" },
  helpChains: {
    en: "Straights (5 or more), pair chains (3 or more) and planes (2 or more) run from 3 to A. A bomb beats any other kind, and the rocket beats everything.",
    zh: "顺子（至少 5 张）、连对（至少 3 对）和飞机（至少 2 组）只能在 3 到 A 之间。炸弹大过其他牌型，王炸最大。",
  },
  helpRefused: {
    en: "Not allowed here, though some other apps accept them",
    zh: "有些平台允许、但这里不能出的牌",
  },
  helpTwoFours: { en: "Two fours together", zh: "两个四张连在一起" },
  helpSharedRank: { en: "A kicker of the plane's own rank", zh: "带的牌与飞机点数相同" },
  helpJokerKickers: { en: "Both jokers as kickers", zh: "大小王同时作为带牌" },
  helpChips: { en: "Chips", zh: "筹码" },
  helpScoring: {
    en: "Each peasant wins or pays the winning bid times the multiplier. Every bomb or rocket doubles it. So does a spring (the peasants never played) or an anti-spring (the landlord played only once). The multiplier stops at 16.",
    zh: "每位农民的输赢为叫分乘以倍数。每个炸弹或王炸翻一倍；春天（农民一张未出）或反春（地主只出过一手）也翻一倍。倍数最高 16。",
  },
  robAndDouble: { en: "Rob and double", zh: "抢地主玩法" },
  helpRobbing: {
    en: "Some tables have one stake and no bids. The first player to call would be the landlord, but each who has not yet spoken may rob them of it, and if anybody does, the caller may rob it back. Every rob doubles the multiplier, and the last to call or rob is the landlord.",
    zh: "这种玩法只有一个底分，不叫分。有人叫地主后，还没表态的玩家可以依次抢地主；有人抢过，叫地主的人还可以再抢一次。每抢一次倍数翻一倍，最后叫或抢的人当地主。",
  },
  helpDoubling: {
    en: "Once the kitty is shown, each peasant and then the landlord may double. A peasant's double counts only between them and the landlord, so each peasant may have a multiplier of their own, shown beside them. The landlord's counts with both. All together stop at the room's cap, which is usually ×64.",
    zh: "亮出底牌后，两位农民和地主依次选择是否加倍。农民加倍只算在自己和地主之间，所以两位农民的倍数可能不同，会分别标在各自身旁；地主加倍对两位农民都有效。总倍数以房间的封顶为限，一般是 64 倍。",
  },
  helpOpenHand: {
    en: "Where the room allows it, the landlord may tick Show before answering whether to double. Everybody then sees that hand to the end, and what both peasants win or pay is doubled, within the cap.",
    zh: "在允许明牌的房间，地主可以先勾选“明牌”，再选择是否加倍。明牌后所有人都能看到地主的手牌，两位农民的输赢都翻一倍，仍以封顶为限。",
  },
  helpClocks: { en: "Clocks", zh: "时限" },
  helpTimeouts: {
    en: "You have 15 seconds to bid or double and 30 to play, unless this server's clock shows otherwise. When time runs out you pass; if you must lead, your lowest card is played. If you lose your connection, autoplay soon takes your cards, and you can take them back when you return.",
    zh: "叫分、抢地主和加倍限时 15 秒，出牌限时 30 秒（以桌上的计时为准）。超时算作不叫、不抢、不加倍或不出；轮到你先出时，会替你出最小的一张。掉线后不久会为你托管，回来后可以取消。",
  },
  helpCompany: { en: "Talk and watchers", zh: "聊天与观战" },
  helpWatching: {
    en: "The speech bubble has a few set phrases, and hides the others' if you wish. The eye counts who is watching, and copies a link for more to watch. Until the game is over, watchers see no hand but an open one.",
    zh: "点气泡可以发送快捷短语和表情，也可以屏蔽他人发言。眼睛图标显示观战人数，点一下可复制观战链接。牌局结束前，观战者只能看到地主的明牌。",
  },
  helpControls: { en: "Controls", zh: "操作" },
  helpSelecting: {
    en: "Tap cards to select them, or drag across several: a drag picks out the straight or chain within it. Tap the felt to start again. Then press Play, or the right mouse button. Hint offers one play after another.",
    zh: "点击或滑动选牌，滑动时会自动挑出其中的顺子、连对或飞机；点桌面空白处可重选。选好后按“出牌”或鼠标右键。“提示”会依次给出可出的牌。",
  },
  helpKeys: {
    en: "Keys: Enter plays, H hints, P passes, Esc clears. ← → and Space pick cards, as does typing a rank (0 for ten, B and R for the jokers). In the bidding, 1, 2, 3… choose among the room's bids, lowest first; 1 calls or robs, D doubles, and O ticks Show.",
    zh: "键盘：Enter 出牌，H 提示，P 不出，Esc 重选。用 ← → 和空格选牌，也可直接按点数（0 表示 10，B、R 表示小王、大王）。叫分时按 1、2、3… 选择房间的第几档叫分；抢地主玩法中按 1 叫地主或抢地主，按 D 加倍，按 O 勾选明牌。",
  },
});
