import pytest

from bot.wording import ASPECT_NAMES, point_line
from engine.analysis import ASPECTS
from tests.analyses import DIRTY_BATH, EARLY, review, said

UNSURE = said("部屋は綺麗ではない", "不乾淨", -1, "房間", runner_up="美觀")


@pytest.mark.parametrize(
    ("sentence", "traditional", "simplified"),
    [
        (DIRTY_BATH, "👎 浴室：不乾淨", "👎 浴室：不干净"),
        (EARLY, "➖ 時間：早", "➖ 时间：早"),
        (said("最高", "棒極了", 1), "👍 棒極了", "👍 棒极了"),
        (said("エレベーターがない", "沒有", -1, "電梯"), "👎 沒有電梯", "👎 没有电梯"),
        (UNSURE, "👎 房間：不乾淨（綺麗 也可能指「美觀」）", "👎 房间：不干净（綺麗 也可能指「美观」）"),
        (said("飾り棚が綺麗", "美觀", 1, "飾り棚"), "👍 飾り棚：美觀", "👍 飾り棚：美观"),
        (said("図書館が綺麗", "美觀", 1, "図書館"), "👍 図書館：美觀", "👍 図書館：美观"),
    ],
)
def test_point_lines(sentence, traditional, simplified):
    [opinion] = review(sentence).opinions
    assert point_line(opinion) == traditional
    assert point_line(opinion, simplified=True) == simplified


def test_every_aspect_has_a_name():
    assert set(ASPECT_NAMES) == set(ASPECTS)
