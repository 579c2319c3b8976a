"""A small parallel corpus, made by combining words whose translations are known."""

import random

from engine.projection.projector import Pair

NOUNS = [
    {"en": "room", "ru": "номер", "ja": "部屋", "zh": "房间"},
    {"en": "breakfast", "ru": "завтрак", "ja": "朝食", "zh": "早餐"},
    {"en": "hotel", "ru": "отель", "ja": "ホテル", "zh": "酒店"},
    {"en": "restaurant", "ru": "ресторан", "ja": "レストラン", "zh": "餐厅"},
    {"en": "elevator", "ru": "лифт", "ja": "エレベーター", "zh": "电梯"},
    {"en": "garden", "ru": "сад", "ja": "庭", "zh": "花园"},
    {"en": "corridor", "ru": "коридор", "ja": "廊下", "zh": "走廊"},
    {"en": "balcony", "ru": "балкон", "ja": "バルコニー", "zh": "阳台"},
]
OPINIONS = [
    {"label": "positive", "en": "clean", "ru": "чистый", "ja": "清潔", "zh": "干净"},
    {"label": "positive", "en": "quiet", "ru": "тихий", "ja": "静か", "zh": "安静"},
    {"label": "positive", "en": "cheap", "ru": "дешёвый", "ja": "安い", "zh": "便宜"},
    {"label": "negative", "en": "dirty", "ru": "грязный", "ja": "汚い", "zh": "脏"},
    {"label": "negative", "en": "cramped", "ru": "тесный", "ja": "狭い", "zh": "狭窄"},
    {"label": "negative", "en": "dangerous", "ru": "опасный", "ja": "危険", "zh": "危险"},
]
SENTENCES = {"en": "The {} is {}.", "ru": "Этот {} {}.", "ja": "{}は{}です。", "zh": "{}是{}的。"}


def parallel(source, target, count=200, seed=0):
    pick = random.Random(seed).choice
    chosen = [(pick(NOUNS), pick(OPINIONS)) for _ in range(count)]
    return [
        Pair(*(SENTENCES[code].format(noun[code], opinion[code]) for code in (source, target)))
        for noun, opinion in chosen
    ]


def lexicon(code):
    return {opinion[code]: opinion["label"] for opinion in OPINIONS}
