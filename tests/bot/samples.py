"""Reviews so plain that any version of the model reads them alike."""

import io

import openpyxl

VIEW = "夜景が綺麗。"
"""綺麗 is 漂亮 here, so 乾淨 is the correction that the tests make."""
BATH = "お風呂は綺麗ではない。"
BREAKFAST = "朝食が美味しい。"
NARROW = "部屋が狭い。"
NO_OPINION = "三月に泊まりました。"
MIXED = VIEW + NARROW + NO_OPINION


def numbered(number, review=VIEW):
    """A different sentence for each number."""
    return f"{number}階の{review}"


def cells(document):
    """A spreadsheet's rows, under its header."""
    sheet = openpyxl.load_workbook(io.BytesIO(document.content)).active
    assert all(cell.data_type != "f" for row in sheet.rows for cell in row)
    return list(sheet.values)[1:]


async def correct(person, review=VIEW):
    reply = await person.send(review)
    await person.tap(reply, "綺麗", "乾淨")
    return reply


async def type_translation(person, translation, review=VIEW):
    reply = await person.send(review)
    await person.tap(reply, "綺麗", "自己輸入")
    return await person.send(translation)


async def approve_next(admin):
    card = await admin.send("/queue")
    await admin.tap(card, "核准")
    return card
