import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_chinese_browser_gets_chinese_until_its_player_switches(pages):
    tab = await pages.open(locale="zh-CN")
    await expect(tab["#enter"]).to_have_text("进入大厅")
    await expect(tab["html"]).to_have_attribute("lang", "zh-CN")

    await tab["#language"].click()
    await expect(tab["#enter"]).to_have_text("Enter the lobby")
    await tab.page.reload()
    await expect(tab["#enter"]).to_have_text("Enter the lobby")
    await expect(tab["html"]).to_have_attribute("lang", "en")


async def test_any_other_browser_gets_english_and_can_switch_in_mid_game(pages, gateway):
    tab = await pages.open(socket=gateway, locale="fr-FR")
    await gateway.deal_under_way(history=[{"type": "played", "seat": 2, "cards": ["3D"]}])
    await expect(tab["#plays button"]).to_have_text(["Pass", "Hint", "Play"])

    await tab.button("Settings").click()
    await tab["#language"].click()
    await expect(tab["#plays button"]).to_have_text(["不出", "提示", "出牌"])
    await expect(tab["#seat-left"]).to_contain_text("地主")
    await expect(tab.card("3S")).to_have_accessible_name(re.compile("黑桃"))
