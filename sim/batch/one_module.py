"""Has Numba optimise the engine once, as one module.

Left to itself, it optimises each function and makes machine code of it, together with everything
that the function calls. With hundreds of functions a dozen deep, that is most of the wait.
"""

import dis
from typing import Any
from unittest.mock import patch

from llvmlite import binding as llvm
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult

from sim.rules.shared import SELDOM_CALLED

INLINED_UP_TO = 130  # Python instructions


class _Part(JITCodeLibrary):
    """One function's code, which is only ever linked into the whole."""

    hint: str | None = None  # for LLVM

    def add_ir_module(self, module: Any) -> None:
        """Nothing writes to the scene itself, so its tables need not be looked up anew."""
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
        """A part has not taken in what it calls, so that comes here too."""
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for called in library._linking_libraries if isinstance(library, _Part) else ():
                self.add_linking_library(called)

    def _optimize_final_module(self) -> None:
        """Knowing every caller of a function lets LLVM inline it, or pass it less."""
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        for _ in range(2):  # the first time leaves much that inlining has only just laid bare
            builder = llvm.create_pass_builder(self._codegen._tm, options)
            builder.getModulePassManager().run(self._final_module, builder)


class PartCompiler(Compiler):
    """For the functions that the loop calls."""

    def compile_extra(self, function: Any) -> CompileResult:
        context = self.state.targetctx
        self.state.library = _Part(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = self.state.flags.no_cpython_wrapper = True
        self.state.library.hint = _hint_for(function)
        with patch("numba.np.arrayobj.fix_integer_index", _index_as_it_is):
            result = super().compile_extra(function)
        # Numba files a function under its entry point, which has to be a built-in of its own.
        entry_point: Any = [].copy
        context.insert_user_function(entry_point, result.fndesc, [result.library])
        return result._replace(entry_point=entry_point)


class WholeCompiler(Compiler):
    """For the loop itself."""

    def compile_extra(self, function: Any) -> CompileResult:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def _hint_for(function: Any) -> str | None:
    """Numba has flags for these, but would compile a callee anew for each set of flags."""
    if function in SELDOM_CALLED:
        return "cold"
    return "alwaysinline" if _is_short(function) else None


def _is_short(function: Any) -> bool:
    """Numba's calls are dear, and LLVM overrates the size of what it would inline."""
    operations = [instruction.opname for instruction in dis.get_instructions(function)]
    return len(operations) <= INLINED_UP_TO and not any("JUMP_BACK" in it for it in operations)


def _index_as_it_is(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
    """Shared code never counts from the end of a table, and so need not pay to check for that."""
    return context.cast(builder, index, kind, types.intp)
