import pytest

from bot.scripts import in_traditional, simplify


@pytest.mark.parametrize(
    ("taiwan", "mainland"),
    [
        ("計程車、網路", "出租车、网络"),
        ("飯店櫃檯的CP值", "酒店前台的性价比"),
        ("公車站和公車", "公交站和公交车"),
        ("套裝行程花了很多工夫", "套装行程花了很多工夫"),
        ("這則評論說規則很多", "这条评论说规则很多"),
        ("第一列是標題嗎？評論在哪一欄？", "第一行是标题吗？评论在哪一列？"),
    ],
)
def test_simplified_chinese_uses_mainland_words(taiwan, mainland):
    assert simplify(taiwan) == mainland


def test_typed_simplified_chinese_keeps_its_words():
    assert in_traditional("菜单少、程序繁琐", simplified=False) == "菜單少、程序繁瑣"
