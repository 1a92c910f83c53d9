"""Lets compiled code pass a named tuple as one pointer.

Numba copies a tuple's every field into each call, and a scene comes to some two hundred words.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model


class Reference(types.Type):
    def __init__(self, target: types.BaseNamedTuple) -> None:
        self.target = target
        # Numba spells out a type's name in every function name that takes it, so keep it short.
        super().__init__(name=f"ref({target.instance_class.__name__})")

    @property
    def key(self) -> Any:
        return self.target


@register_model(Reference)
class _ReferenceModel(models.PrimitiveModel):
    def __init__(self, manager: Any, reference: Reference) -> None:
        pointer = manager.lookup(reference.target).get_value_type().as_pointer()
        super().__init__(manager, reference, pointer)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        target = reference.target
        return target[target.fields.index(name)] if name in target.fields else None


@lower_getattr_generic(Reference)
def _load_field(context: Any, builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    return builder.load(
        cgutils.gep_inbounds(builder, pointer, 0, reference.target.fields.index(name))
    )


@intrinsic
def by_reference(typing_context: Any, value: types.BaseNamedTuple) -> Any:
    """Valid until the calling function returns, since the tuple is kept on its stack."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return Reference(value)(value), generate
