"""The one way that hot loops are compiled.

The cache notices edits only within a kernel's own folder, so a kernel calls no other folder's,
and Python joins the stages. Allocate and sort outside: it keeps compiling short.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding, ir
from numba.core import caching, event
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from wordweft.core import compiling

Function = TypeVar("Function", bound=Callable[..., Any])

# Most loops run over one sentence. Unrolled, each would end at two mispredicted branches, not one.
binding.set_option("", "-unroll-runtime=false")


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk if possible, and run without the GIL."""
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    try:
        compiled._cache = _OptionalCache(function)  # as cache=True does with numba's own class
    except RuntimeError:  # numba found no folder that it can write to
        compiling.uncached.set()
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A part of kernels, which Python cannot call. A real call would copy each array's fields."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))


@intrinsic
def prefetch(_: Any, array: Any, place: Any) -> Any:
    """In a kernel: begin to bring `array.flat[place]` into the cache. Any place is safe."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data, flag = context.make_array(array)(context, builder, arguments[0]).data, ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, flag(0), flag(3), flag(1)])  # to read, soon, as data

    return numba.void(array, numba.int64), emit


@cache
def _checksum(folder: Path) -> int:
    return zlib.crc32(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py")))))


class _OptionalCache(caching.FunctionCache):
    """A full disk, or a file of another user's, costs the cache and not the run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        index, folder = self._cache_file, Path(function.__code__.co_filename).parent
        index._source_stamp = index._source_stamp, _checksum(folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Machine code needs only numba's runtime. numba's own method also loads all that it takes
        # to compile, which costs a fifth of a second and is done again before any compiling.
        rtsys.initialize(context)
        with suppress(OSError):
            try:
                return self._load_overload(signature, context)
            except (AttributeError, ImportError):  # an older release's index names a lost class
                self.flush()
        return None

    def save_overload(self, *arguments: Any) -> None:
        try:
            super().save_overload(*arguments)
        except (OSError, AttributeError, ImportError):
            compiling.uncached.set()


class _CompileWatch(event.Listener):
    """numba compiles under one lock, and compiles a kernel's helpers inside the kernel."""

    depth = 0

    def on_start(self, _: event.Event) -> None:
        self.depth += 1
        compiling.under_way.set()

    def on_end(self, _: event.Event) -> None:
        self.depth -= 1
        if not self.depth:
            compiling.under_way.clear()


event.register("numba:compile", _CompileWatch())
