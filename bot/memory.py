"""Keeps a long-running bot's resident memory level, on Linux.

MeCab maps its 260 MB dictionary, and each page that it has ever read stays resident. fugashi never unmaps it, so a new
tagger would not help. Pages that are given back stay in the kernel's cache, and return when they are next read.
"""

import asyncio
import ctypes
import mmap
import re
import sys
from pathlib import Path

MOST_MAPPED_BYTES = 180_000_000
LOOK_SECONDS = 1
_DICTIONARY = re.compile(rb"^(\w+)-(\w+) r--. .*/(?:sys\.dic|matrix\.bin)$", re.MULTILINE)


async def keep_level() -> None:
    while sys.platform == "linux":
        await asyncio.sleep(LOOK_SECONDS)
        if mapped_bytes() > MOST_MAPPED_BYTES:
            await asyncio.to_thread(release_dictionary)


def mapped_bytes() -> int:
    """The resident pages that files stand behind."""
    return int(Path("/proc/self/statm").read_text().split()[2]) * mmap.PAGESIZE


def release_dictionary() -> None:
    """Safe while MeCab reads, since the mapping stays and nothing in it was written."""
    for addresses in _DICTIONARY.findall(Path("/proc/self/maps").read_bytes()):
        start, end = (int(address, 16) for address in addresses)
        ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
