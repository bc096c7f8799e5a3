"""Prints src/base/unicode_table.hpp, from Python's copy of the Unicode Character Database."""
import unicodedata
from collections.abc import Iterator

COMPATIBILITY_IDEOGRAPHS = range(0xF900, 0xFB00)
ROWS_IN_A_LINE = 6
HEADER = """\
// Written by tools/write_unicode_table.py, from Unicode {version}.
#pragma once

#include <string_view>

namespace motes::detail {{

/// The canonical decompositions below U+10000, less those of Hangul and of ideographs. They are rows of three, in
/// order: a character and its two parts, of which the second may be 0.
inline constexpr std::u16string_view decompositions = {{
{lines},
    {length}}};

}} // namespace motes::detail"""


def rows() -> Iterator[str]:
    for code in range(0x10000):
        parts = unicodedata.decomposition(chr(code)).split()
        if parts and not parts[0].startswith("<") and code not in COMPATIBILITY_IDEOGRAPHS:
            first, second = [*parts, "0"][:2]
            yield "".join(f"\\x{it:04X}" for it in (code, int(first, 16), int(second, 16)))


if __name__ == "__main__":
    table = list(rows())
    lines = ['    u"' + "".join(table[n:n + ROWS_IN_A_LINE]) + '"' for n in range(0, len(table), ROWS_IN_A_LINE)]
    print(HEADER.format(version=unicodedata.unidata_version, lines="\n".join(lines), length=3 * len(table)))
