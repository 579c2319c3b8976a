"""The cells of an XLSX workbook, as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator

import openpyxl
from openpyxl.utils.escape import unescape

from engine.errors import InputError
from engine.files.errors import FileTooLargeError, UnreadableFileError
from engine.files.limits import MAX_UNPACKED_BYTES, MEGABYTE


def read_sheets(data: bytes) -> Iterator[tuple[str, list[str]]]:
    """Every row of every visible sheet, with the sheet's name. A formula gives the value that was saved with it."""
    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs record a wrong size
                for row in sheet.iter_rows(values_only=True):
                    yield sheet.title, ["" if value is None else unescape(str(value)) for value in row]
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, zlib and the XML parser raise
        raise UnreadableFileError("the file is damaged, or is not an XLSX workbook: save it again as XLSX") from error


def _check_unpacked_size(data: bytes) -> None:
    """The declared sizes can be trusted, because `zipfile` reads no further than they say."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise FileTooLargeError(f"the workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB: split it")
