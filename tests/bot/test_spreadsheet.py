import io

import openpyxl

from bot.spreadsheet import write_opinions
from tests.analyses import DIRTY_BATH, TASTY, review


def rows(analyses, simplified=False):
    file = io.BytesIO()
    write_opinions(file, iter(analyses), simplified)
    return list(openpyxl.load_workbook(file).active.values)


def test_one_row_for_each_opinion_and_no_review_missing():
    assert rows([review(DIRTY_BATH, TASTY), review("=1+1")])[1:] == [
        (1, "清潔", "負評", "浴室", "不乾淨", "綺麗", 1, None, "お風呂は綺麗ではない。", None),
        (1, "餐點", "好評", "早餐", "好吃", "美味しい", 1, None, "朝食が美味しい。", None),
        (2, None, "未解讀", None, None, None, None, None, "=1+1", "=1+1"),
    ]


def test_simplified():
    header, row = rows([review(DIRTY_BATH)], simplified=True)
    assert header[0] == "评论编号"
    assert row == (1, "清洁", "差评", "浴室", "不干净", "綺麗", 1, None, "お風呂は綺麗ではない。", None)
