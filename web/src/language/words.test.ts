import { expect, test } from "vitest";
import { type Phrasebook, phrasebook } from "./phrasebook";
import { explanations, sayProblem } from "./problems";

// The terms that Chinese players know the game by.
const TERMS = `大厅 自动分配桌台 开始 退出 底牌 叫分 不叫 地主 农民 出牌 不出 提示 炸弹 王炸 春天 反春
  倍数 托管 取消托管 正在匹配… 筹码准入 要不起 已为你托管 上一页 下一页 叫地主 抢地主 不抢 加倍 不加倍
  观战 排行榜 癞子 软炸 硬炸 纯癞子炸 明牌`;

const books = import.meta.glob<Phrasebook<string>>("../**/words.ts", {
  eager: true,
  import: "say",
});
const wordings = [...Object.values(books).flatMap((book) => [...book.entries]), ...explanations];

test("both languages have the same blanks", () => {
  const blanks = (text: string) => new Set(text.match(/\{\w+\}/g));
  for (const [key, { en, zh }] of wordings) expect(blanks(zh), key).toEqual(blanks(en));
});

test("the Chinese has the terms that players use", () => {
  const chinese = wordings.map(([, { zh }]) => zh).join(" ");
  expect(TERMS.split(/\s+/).filter((term) => !chinese.includes(term))).toEqual([]);
});

test("what fills a blank is never read as a pattern or as another blank", () => {
  const say = phrasebook({ plays: { en: "{name} plays {count}", zh: "{name}出了{count}" } });
  expect(say("plays", { name: "$& {count}", count: 1000 })).toContain("$& {count}");
  expect(say("plays", { name: "", count: 1000 })).toContain("1,000");
});

test("words and refusals from a newer server do no harm", () => {
  expect(phrasebook({}).ifKnown("constructor")).toBe("");
  expect(sayProblem("from_a_newer_server")).toBe(sayProblem("other"));
  expect(sayProblem("other")).not.toBe("");
});
