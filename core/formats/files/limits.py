"""How much input is taken. Each limit lies far above real files, and is in docs/formats.md."""

from wordweft.core.messages import InputError

LINE_LENGTH = 1_000_000  # characters in a line, cell or segment
EXPANSION = 200  # an archive may grow this many times,
FREE_EXPANSION = 64_000_000  # or to this many bytes if that is more
SHEET_CELLS = 20_000_000  # in the rectangle around a sheet's filled cells
LINK_POSITION = 32_767  # a position is 16 bits


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, EXPANSION * packed):
        raise InputError(
            f"{name} expands past the limit of {EXPANSION} times its size or "
            f"{FREE_EXPANSION // 10**6} MB, whichever is more. Real text does not: if you trust "
            "the file, unpack it or save it as plain text, and open that."
        )


def too_long(place: str) -> InputError:
    return InputError(
        f"{place} is longer than the limit of {LINE_LENGTH:,} characters. "
        "Give each sentence a line, cell or segment of its own."
    )


def too_deep(name: str) -> InputError:
    return InputError(
        f"{name} nests its elements past the limit of depth. Save its text again in a new file."
    )


def locked(name: str) -> InputError:
    return InputError(f"{name} is locked with a password. Save a copy without one, and open that.")
