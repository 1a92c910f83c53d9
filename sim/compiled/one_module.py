"""Has Numba optimise the engine once, as one module. Only this file uses Numba's internals.

Left to itself, Numba optimises each function and makes machine code of it, together with everything
that the function calls. With hundreds of functions a dozen deep, that is most of the wait. The
compiler probes what is here first, and does without it if another release of Numba has broken it.
"""

import atexit
import dis
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import binding as llvm
from llvmlite.binding import ffi
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.runtime import rtsys
from numba.extending import register_jitable
from numba.np import arrayobj

from sim.rules.shared import SELDOM_CALLED

INLINED_UP_TO = 130  # Python instructions
OBJECTS_BETWEEN_COLLECTIONS = 200_000
# Shared code has no `with`, closure or reference count, which is what these passes are for.
NEEDLESS_PASSES = "with_lifting", "inline_closure_likes", "inline_overloads", "ir_legalization"


class _Part(JITCodeLibrary):
    """One function's code, which is only ever linked into the whole."""

    hint: str | None = None  # for LLVM

    def add_ir_module(self, module: Any) -> None:
        """Adds the code, and tells LLVM that nothing writes to the scene itself."""
        for function in module.functions:
            if self.hint and function.blocks:
                function.attributes.add(self.hint)
            for argument in function.args:
                if argument.name == "arg.scene":
                    argument.add_attribute("noalias")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Whole(JITCodeLibrary):
    def add_linking_library(self, library: Any) -> None:
        """Links a part and all that it calls, which the part has not taken in itself."""
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for called in library._linking_libraries if isinstance(library, _Part) else ():
                self.add_linking_library(called)

    def _optimize_final_module(self) -> None:
        """Optimises the whole. Knowing every caller of a function lets LLVM inline it."""
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _PlainCall(NamedTuple):
    """Writes a call with no check for an exception, since shared code raises none."""

    callee: Any
    libs: tuple[_Part]  # Numba links these into the caller

    def __call__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = context.declare_function(builder.module, self.callee)
        kinds = self.callee.restype, self.callee.argtypes
        return context.call_conv.call_function(builder, function, *kinds, arguments)[1]


class PartCompiler(Compiler):
    """Compiles the functions that the loop calls."""

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [it for it in pipeline.passes if it[0].name() not in NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> CompileResult:
        context = self.state.targetctx
        self.state.library = _Part(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = self.state.flags.no_cpython_wrapper = True
        self.state.flags.no_rewrites = True  # they are for whole arrays and printing
        self.state.library.hint = _hint_for(function)
        with _indexes_as_they_are():
            result = super().compile_extra(function)
        # Numba files a function under its entry point, which has to be a built-in of its own.
        entry_point: Any = [].copy
        call = _PlainCall(result.fndesc, (result.library,))
        context._defns[entry_point].append(call, result.fndesc.argtypes)
        return result._replace(entry_point=entry_point)


class WholeCompiler(Compiler):
    """Compiles the loop itself."""

    def compile_extra(self, function: Any) -> CompileResult:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        with _without_needless_work():
            return super().compile_extra(function)


@contextmanager
def _without_needless_work() -> Iterator[None]:
    """Spares Numba the spelling out of a record's every field, and Python most of its tidying."""
    records: Any = types.Record
    usual, thresholds = records.__repr__, gc.get_threshold()
    records.__repr__ = lambda record: record.name
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        records.__repr__ = usual
        gc.set_threshold(*thresholds)


def _hint_for(function: Any) -> str | None:
    """Gives LLVM's attribute. With its own flags, Numba would compile a callee anew for each."""
    if function in SELDOM_CALLED:
        return "cold"
    return "alwaysinline" if _is_short(function) else None


def _is_short(function: Any) -> bool:
    """Says whether to inline it. Numba's calls are dear, and LLVM overrates their size."""
    operations = [instruction.opname for instruction in dis.get_instructions(function)]
    return len(operations) <= INLINED_UP_TO and not any("JUMP_BACK" in it for it in operations)


@contextmanager
def _indexes_as_they_are() -> Iterator[None]:
    """Leaves out the check for a negative index. A test shows that shared code never uses one."""
    usual = arrayobj.fix_integer_index
    arrayobj.fix_integer_index = lambda context, builder, kind, index, size: context.cast(
        builder, index, kind, types.intp
    )
    try:
        yield
    finally:
        arrayobj.fix_integer_index = usual


def probe() -> None:
    """Compiles and runs a tiny program in this way. Raises anything if that goes wrong."""

    @register_jitable(pipeline_class=PartCompiler, _nrt=False)
    def second(table: Any) -> Any:
        return table[1]

    whole = numba.njit(pipeline_class=WholeCompiler, _nrt=False)(lambda table: second(table) + 1)
    if whole(np.array([3, 4])) != 5:
        raise RuntimeError("The compiled probe gave a wrong answer.")


def load_quickly(loop: Any) -> None:
    """Has a cached loop load without importing all that Numba can compile."""
    rtsys.initialize(loop.targetctx)
    loop._cache.load_overload = loop._cache._load_overload


@contextmanager
def ending_safely() -> Iterator[None]:
    """Has a program that ends meanwhile wait for LLVM to pause, since otherwise it would crash."""
    pause = atexit.register(ffi.lib._lock.__enter__)
    try:
        yield
    finally:
        atexit.unregister(pause)
