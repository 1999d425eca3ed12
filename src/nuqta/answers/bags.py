"""Answers as sparse bags of items: stems, pairs of stems, or letter sequences."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array


def count(documents: Iterable[Iterable[str]]) -> tuple[csr_array, list[str]]:
    """How often each document (row) has each item, and the items in the order of the columns."""
    columns: dict[str, int] = {}
    indices: list[int] = []
    starts = [0]
    for items in documents:
        indices += [columns.setdefault(item, len(columns)) for item in items]
        starts.append(len(indices))
    counts = csr_array(
        (np.ones(len(indices), dtype=np.float32), indices, starts), shape=(len(starts) - 1, len(columns))
    )
    counts.sum_duplicates()
    return counts, list(columns)


def presence(documents: Iterable[Iterable[str]]) -> csr_array:
    return count(documents)[0].sign()
