"""The bar that a long job shows on a terminal."""

from typing import NoReturn

from tqdm import tqdm


def bar(doing: str, rows: int) -> "tqdm[NoReturn]":
    return tqdm(desc=doing, total=rows, unit=" rows", unit_scale=True, disable=None)
