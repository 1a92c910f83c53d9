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
        start, end = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip((source, target), arguments, strict=False)
        )
        cgutils.raw_memmove(builder, end, start, arguments[2], source.dtype.bitwidth // 8)

    return types.none(source, target, types.intp), generate
