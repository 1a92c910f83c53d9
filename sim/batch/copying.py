"""Copies the start of one array to another, in compiled code, by the C library's `memmove`."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic
def copy_items(typing_context: Any, source: types.Array, target: Any, count: Any) -> Any:
    """Both arrays hold one kind of item, with no gaps between."""
    if source.dtype != target.dtype or not source.layout == target.layout == "C":
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source_items, target_items = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip((source, target), arguments, strict=False)
        )
        item_bytes = source.dtype.bitwidth // 8
        cgutils.raw_memmove(builder, target_items, source_items, arguments[2], item_bytes)

    return types.none(source, target, types.intp), generate
