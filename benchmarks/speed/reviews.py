"""Long reviews, files of reviews and their summaries, and then the whole corpus."""

import asyncio
import csv
import io
import re
from functools import partial

from benchmarks.speed.inputs import LONGEST_MESSAGE, Inputs, as_lines
from benchmarks.speed.programs import WARM_UP
from benchmarks.speed.shell import Cost, Shell
from benchmarks.speed.stage import kuchikomi
from benchmarks.speed.tables import BOT, CLI, PYTHON, Costs, Job, duration, growth_rows, growth_table, memory

IN_A_FILE = 2_000
IN_A_SUMMARY = 1_000
USER = 100


def report(inputs: Inputs, shell: Shell) -> str:
    text, lengths = "".join(inputs.reviews[:2_000]), (LONGEST_MESSAGE, 10 * LONGEST_MESSAGE)
    rows = [
        *growth_rows(partial(_long_review, shell, "One long review", " ".join(text.split())), lengths),
        *growth_rows(partial(_long_review, shell, "The same, unpunctuated", re.sub(r"\W", "", text)), lengths),
        *growth_rows(partial(_file, inputs, shell), inputs.sizes(IN_A_FILE)),
        *growth_rows(partial(_summary, inputs, shell), inputs.sizes(IN_A_SUMMARY)),
    ]
    return f"{growth_table('Reviews', rows)}\n\n{_whole_corpus(inputs, shell)}"


def _long_review(shell: Shell, name: str, text: str, length: int) -> Costs:
    file, size = shell.write("review.txt", as_lines([text[:length]])), f"{length:,} characters"
    costs = {
        Job(name, CLI, size): shell.kuchikomi("translate", stdin=file),
        Job(name, PYTHON, size): shell.python("translate", file),
    }
    if length <= LONGEST_MESSAGE:
        costs[Job(name, BOT, size)] = asyncio.run(_send(shell.within(name), text[:length]))
    return costs


def _file(inputs: Inputs, shell: Shell, count: int) -> Costs:
    reviews, size = inputs.reviews[:count], f"{count:,} reviews"
    file, lines = shell.write("reviews.csv", _as_csv(reviews)), shell.write("reviews.txt", as_lines(reviews))
    return {
        Job("A CSV file to JSON", CLI, size): shell.kuchikomi("translate", "--json", "--file", file),
        Job("`translate_many`", PYTHON, size): shell.python("translate_many", lines),
    }


def _summary(inputs: Inputs, shell: Shell, count: int) -> Costs:
    reviews, size = inputs.reviews[:count], f"{count:,} reviews"
    file, lines = shell.write("reviews.csv", _as_csv(reviews)), shell.write("reviews.txt", as_lines(reviews))
    upload, summary = asyncio.run(_upload(shell.within(size), file.read_bytes()))
    sheet = "A CSV file to a summary and a spreadsheet"
    return {
        Job(sheet, CLI, size): shell.kuchikomi("translate", "--file", file, "--spreadsheet", "opinions.xlsx"),
        Job(sheet, BOT, size): upload,
        Job("A summary", CLI, size): shell.kuchikomi("translate", "--summary", "--file", file),
        Job("A summary", PYTHON, size): shell.python("summarise", lines),
        Job("`/summary` of stored reviews", BOT, size): summary,
    }


def _whole_corpus(inputs: Inputs, shell: Shell) -> str:
    reviews = inputs.corpora.reviews[: inputs.size(len(inputs.corpora.reviews))]
    cost = shell.kuchikomi("translate", "--json", stdin=shell.write("corpus.txt", as_lines(reviews)))
    return (
        f"{len(reviews):,} reviews piped through `kuchikomi translate --json` take {duration(cost.seconds)} "
        f"({duration(cost.cpu_seconds)} of CPU time) and {memory(cost.megabytes)}."
    )


async def _send(shell: Shell, review: str) -> Cost:
    async with kuchikomi(shell) as stage:
        user = stage.bot.person(USER)
        await stage.ask(user, partial(user.post, WARM_UP))
        return await stage.ask(user, partial(user.post, review), lambda reply: reply.buttons)


async def _upload(shell: Shell, content: bytes) -> tuple[Cost, Cost]:
    async with kuchikomi(shell) as stage:
        user = stage.bot.person(USER)
        upload = await stage.ask(user, partial(user.post_file, "reviews.csv", content), lambda reply: reply.content)
        return upload, await stage.ask(user, partial(user.post, "/summary"), lambda reply: reply.buttons)


def _as_csv(reviews: list[str]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([("id", "口コミ"), *enumerate(reviews, 1)])
    return file.getvalue().encode()
