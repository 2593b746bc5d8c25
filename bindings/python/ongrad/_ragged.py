"""Lists of rows of different lengths, in the form that the core's loader takes: end to end, with their lengths."""

from collections.abc import Mapping, Sized
from typing import Any

import numpy as np

from ._errors import InvalidArgumentError
from ._frames import each_value, named_parts


def _lengths(value: Any) -> list[int] | None:
    """None unless it is a list of rows."""
    is_list = isinstance(value, list | tuple) or (
        isinstance(value, np.ndarray) and value.dtype == object and value.ndim == 1
    )
    if not is_list or not all(_is_row(row) for row in value):
        return None
    return [len(row) for row in value]


def _is_row(item: object) -> bool:
    return isinstance(item, Sized) and not isinstance(item, str | bytes | Mapping) and getattr(item, "ndim", 1) > 0


def joined_rows(*parts: Any) -> tuple[tuple[Any, ...], list[int] | None]:
    """The inputs, the target and the sample weights. They are unchanged, with no lengths, unless some rows differ."""
    found = [(owner, own) for owner, value in named_parts(*parts) if (own := _lengths(value))]
    ragged = [(owner, own) for owner, own in found if min(own) != max(own)]
    if not ragged:
        return parts, None
    first, lengths = ragged[0]
    for owner, own in ragged:
        if own != lengths:
            raise InvalidArgumentError(f"the rows of {owner} do not have the lengths of those of {first}")

    def join(value: Any) -> Any:
        return np.concatenate([row for row in value if len(row)]) if _lengths(value) == lengths else value

    return tuple(each_value(part, join) for part in parts), lengths
