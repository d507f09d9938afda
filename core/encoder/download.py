"""Fetch a published model. Only its files are asked for: no token, no telemetry, and no text."""

import errno
import shutil
import threading
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, BinaryIO, Final

from wordweft.core.encoder.models import File, Published, sha256
from wordweft.core.memory import size_in_words
from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work, observed

_SPARE: Final = 50_000_000  # bytes to leave free on the disk


def bytes_to_fetch(model: Published) -> int:
    places = ((model.folder / name, file.size) for name, file in model.files.items())
    return sum(0 if path.is_file() else size - _held(path, size) for path, size in places)


def download(model: Published) -> Work[None]:
    """What a cancelled or broken download has fetched is kept, and the next goes on from there."""
    from filelock import FileLock, Timeout

    stage = f"Downloading {model.title}"
    try:
        model.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(model.folder / "lock", timeout=0, thread_local=False):
            if (size := bytes_to_fetch(model)) + _SPARE > shutil.disk_usage(model.folder).free:
                raise InputError(
                    f"There is no room in {model.folder} for {size_in_words(size)} of "
                    f"{model.title}."
                )
            for name, file in model.files.items():
                if not (model.folder / name).is_file():
                    yield from observed(
                        _fetch(model, name, file),
                        lambda _: Progress(stage, 1 - bytes_to_fetch(model) / model.size),
                    )
    except Timeout:
        raise InputError(f"Another window or command is downloading {model.title}.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {model.folder}: {error.strerror}.") from error


def _fetch(model: Published, name: str, file: File) -> Work[None]:
    from huggingface_hub import constants

    path = model.folder / name
    url = f"{constants.ENDPOINT}/{model.repository}/resolve/{model.revision}/{name}"
    result = Future[None]()
    with ExitStack() as stack:
        held = _held(path, file.size)
        draft = stack.enter_context(_partial(path).open("r+b" if held else "wb"))
        draft.seek(held)
        # Closing the file stops the thread at its next write, so Cancel never waits for a server.
        threading.Thread(target=_get, args=(url, draft, file.size, result), daemon=True).start()
        while not result.done():
            with suppress(TimeoutError):
                result.exception(0.05)
            yield Progress("", 0)
    if error := result.exception():
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise error
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"Could not download {model.title} from {constants.ENDPOINT}: {reason}. Check the "
            "connection and try again; what has come is kept. Or give a folder that holds the "
            "model (--encoder FOLDER)."
        ) from error
    if (yield from sha256(_partial(path))) != file.sha256:
        _partial(path).unlink()
        raise InputError(f"{model.title}'s file {name} arrived damaged. Try again.")
    _partial(path).replace(path)


def _get(url: str, draft: BinaryIO, size: int, result: Future[None]) -> None:
    """`hf_hub_download` would start again from nothing, and send the user's token."""
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import tqdm

    class Silent(tqdm):
        def __init__(self, *_: Any, **__: Any) -> None:
            super().__init__(disable=True)

    try:
        http_get(url, draft, resume_size=draft.tell(), expected_size=size, tqdm_class=Silent)
    except Exception as error:
        result.set_exception(error)
    else:
        result.set_result(None)


def _partial(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def _held(path: Path, size: int) -> int:
    """How much of the file has come. More than all of it is damage, and counts as nothing."""
    held = _partial(path).stat().st_size if _partial(path).is_file() else 0
    return held if held <= size else 0
