"""Whether hotels' summaries agree with their guests' ratings: python -m benchmarks.hotels CORPORA"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import spearmanr

from engine.analysis import Aspect
from engine.build.corpora import JAPANESE_REVIEWS, Corpora
from engine.summary import summarise
from engine.translator import Translator

RATED: dict[Aspect, str] = {
    **{"room": "部屋", "bath": "風呂", "meal": "食事"},
    **{"service": "サービス", "location": "立地", "facility": "設備・アメニティ"},
}
FEWEST_REVIEWS = 150


def praise_and_stars(translator: Translator, reviews: list[dict[str, Any]]) -> dict[Aspect, tuple[float, float]]:
    """Per aspect: the share of praise among its reviews' verdicts, and its mean rating."""
    aspects = summarise(translator.translate_many(review["text"] for review in reviews)).aspects
    figures = {}
    for aspect, name in RATED.items():
        stars = [star for review in reviews if (star := review["aspects"].get(name))]
        verdicts = aspects[aspect].praise + aspects[aspect].complaints
        if stars and verdicts >= 10:
            figures[aspect] = aspects[aspect].praise / verdicts, fmean(stars)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    by_hotel = defaultdict(list)
    for review in Corpora(parser.parse_args().corpora).rows(JAPANESE_REVIEWS):
        if review.get("hotel") and review.get("aspects"):
            by_hotel[review["hotel"]].append(review)
    largest = sorted((rows for rows in by_hotel.values() if len(rows) >= FEWEST_REVIEWS), key=len, reverse=True)
    translator = Translator()
    hotels = [praise_and_stars(translator, reviews) for reviews in largest]
    print(
        "aspect", *(f"{len(reviews)} reviews" for reviews in largest[:3]), f"Spearman, {len(hotels)} hotels", sep="\t"
    )
    for aspect in RATED:
        three = ("{:.0%}, {:.2f}".format(*hotel[aspect]) if aspect in hotel else "" for hotel in hotels[:3])
        pairs = [hotel[aspect] for hotel in hotels if aspect in hotel]
        print(aspect, *three, f"{spearmanr(*zip(*pairs, strict=True)).statistic:.2f}", sep="\t")


if __name__ == "__main__":
    main()
