"""The one way that hot loops are compiled.

numba's cache notices edits only to a kernel's own file, so a kernel calls kernels of its own
file, and Python joins the stages. Allocate and sort outside: it keeps compiling short.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from wordweft.core import compiling

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and run without the GIL."""
    options = {"nogil": True, "cache": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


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
