"""The few things that compiled code does in a way that Python has no words for."""

from typing import Any

from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

from sim.engine.state.figures import SentryTurn, SneakerTurn
from sim.engine.state.scene import Contact
from sim.records import defaults_of, record_type


class Reference(types.Type):
    """A named tuple, passed as one pointer. Numba would copy its every field into each call."""

    def __init__(self, target: types.BaseNamedTuple) -> None:
        self.target = target
        # Numba spells out a type's name in every function name that takes it, so keep it short.
        super().__init__(name=f"ref({target.instance_class.__name__})")

    @property
    def key(self) -> Any:
        return self.target

    def __hash__(self) -> int:
        return hash(self.name)  # the usual hash goes through every field, at every look-up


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
    """Gives a reference, which holds until the caller returns, since it points into its stack."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return Reference(value)(value), generate


@intrinsic
def copy_items(typing_context: Any, source: types.Array, target: Any, count: Any) -> Any:
    """Copies the start of one array to another. Both hold one kind of item, with no gaps."""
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


@intrinsic
def reset_record(typing_context: Any, record: types.Record) -> Any:
    """Does what `reset` does, to a figure's turn or to the contact."""
    kind = next(
        it for it in (SneakerTurn, SentryTurn, Contact) if from_dtype(record_type(it)) == record
    )

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for name, default in defaults_of(kind).items():
            field = record.typeof(name)
            store = context.get_setattr(name, types.none(record, field))
            store(builder, (arguments[0], context.get_constant(field, int(default))))

    return types.none(record), generate
