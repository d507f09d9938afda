"""Where an encoder's files are, and whether they are sound.

A project knows an encoder by name alone: "labse", or "its folder's name@its digest". Where a
folder lies is remembered on this computer.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

from wordweft.core.messages import InputError
from wordweft.core.work import Progress, Work, portion

CONFIG, SUBWORDS, WEIGHTS = FILES = "config.json", "tokenizer.json", "model.safetensors"
LIBRARIES: Final = "onnxruntime", "onnx", "huggingface_hub"
DEFAULT: Final = "labse"
_CHUNK: Final = 1 << 24
_OWN_NAME: Final = re.compile(r"[^/\\]*@[0-9a-f]{16}")
_folders: dict[str, Path] = {}  # that this process was given, by digest


class File(NamedTuple):
    size: int
    sha256: str


class Published(NamedTuple):
    title: str
    repository: str  # at Hugging Face
    revision: str
    files: dict[str, File]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())

    @property
    def digest(self) -> str:
        return _joined([self.files[name].sha256 for name in FILES])

    @property
    def folder(self) -> Path:
        """Where it is downloaded to."""
        return _cache() / self.revision

    @property
    def shared_folder(self) -> Path:
        """Where Hugging Face's own tools keep it."""
        from huggingface_hub import constants

        models = Path(constants.HF_HUB_CACHE) / f"models--{self.repository.replace('/', '--')}"
        return models / "snapshots" / self.revision


PUBLISHED: Final = {
    "labse": Published(
        "LaBSE",
        "sentence-transformers/LaBSE",
        "836121a0533e5664b21c7aacc5d22951f2b8b25b",
        {
            CONFIG: File(804, "b6bd83d561db8d2ccb7f44dafcd945e39bea16dc2819072ffb10adb45608b029"),
            SUBWORDS: File(
                9_621_556, "d09046654dc5151fc313613f16768b6ecc1e5e3bddbc9c8aca209a5f23fe3cd3"
            ),
            WEIGHTS: File(
                1_883_734_344, "77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f"
            ),
        },
    )
}


def spelled_out(encoder: str | None) -> str | None:
    """None for "none", and a published model's name in any case."""
    if not encoder or encoder.lower() == "none":
        return None
    return encoder.lower() if encoder.lower() in PUBLISHED else encoder


def is_name(encoder: str) -> bool:
    return encoder in PUBLISHED or bool(_OWN_NAME.fullmatch(encoder))


def digest_of(name: str) -> str:
    return PUBLISHED[name].digest if name in PUBLISHED else name.rpartition("@")[2]


def title_of(name: str) -> str:
    return PUBLISHED[name].title if name in PUBLISHED else name.rpartition("@")[0]


def named(encoder: str) -> Work[str]:
    """The name of the model in a folder, which is checked and remembered. A name stays as it is."""
    if is_name(encoder):
        return encoder
    require_libraries()
    folder = Path(os.path.expanduser(encoder)).absolute()  # noqa: PTH111 - Path's may raise
    if not folder.is_dir():
        names = " or ".join(PUBLISHED)
        raise InputError(f"There is no folder {encoder}. Give {names}, or a model's folder.")
    if lacking := _lacking(folder):
        raise InputError(
            f"{encoder} lacks {' and '.join(lacking)}. An encoder's folder has {', '.join(FILES)}. "
            "Other kinds of weights are not read, since they can hold code."
        )
    digest = yield from _checked(folder)
    _folders[digest] = folder
    _note(digest, str(folder))
    published = (name for name, model in PUBLISHED.items() if model.digest == digest)
    return next(published, f"{folder.resolve().name}@{digest}")


def require_libraries() -> None:
    if not all(map(find_spec, LIBRARIES)):
        raise InputError(
            "The encoder needs libraries that are not installed. Run the set-up again, or install "
            "Wordweft with its extra: pip install '.[encoder]'"
        )


def find(name: str) -> Path | None:
    """A folder that has all its files, if they and the libraries are here."""

    def folders() -> Iterator[Path | str | None]:
        yield _folders.get(digest_of(name))
        if name in PUBLISHED:
            yield PUBLISHED[name].folder
            yield PUBLISHED[name].shared_folder
        yield _noted(digest_of(name))

    if not all(map(find_spec, LIBRARIES)):
        return None
    return next((own for own in map(Path, filter(None, folders())) if not _lacking(own)), None)


def require(name: str) -> Work[Path]:
    """Its folder, with the files checked."""
    require_libraries()
    if not (folder := find(name)):
        if name in PUBLISHED:
            raise InputError(
                f"{title_of(name)} has not been downloaded, or not to the end. Choose the encoder "
                f"again to fetch it (--encoder {name})."
            )
        raise InputError(f"The encoder {title_of(name)} is not on this computer. Give its folder.")
    if (yield from _checked(folder)) != digest_of(name):
        raise InputError(f"{folder} no longer holds the encoder that it did. Give a folder again.")
    return folder


def _lacking(folder: Path) -> list[str]:
    return [name for name in FILES if not os.path.isfile(folder / name)]  # noqa: PTH113


def _checked(folder: Path) -> Work[str]:
    """The model's digest. One that has a published model's configuration must be that model."""
    digests = {}
    for name in FILES:
        with reading(folder / name):
            digests[name] = yield from portion(sha256(folder / name), 0, float(name == WEIGHTS))
    for model in PUBLISHED.values():
        is_meant = folder.name == model.revision or digests[CONFIG] == model.files[CONFIG].sha256
        for name in FILES if is_meant else ():
            if digests[name] != model.files[name].sha256:
                raise _damaged(folder / name, f"it is not the file that {model.title} has")
    return _joined(list(digests.values()))


def sha256(path: Path) -> Work[str]:
    """A large file's is remembered until the file changes, since it takes seconds to read."""
    state, digest = path.stat(), hashlib.sha256()
    key = _joined([ascii(path.resolve())])
    stamp = f"{state.st_size} {state.st_mtime_ns} {state.st_ctime_ns} {state.st_ino} "
    if (known := _noted(key)).startswith(stamp) and len(known) == len(stamp) + 64:
        return known.removeprefix(stamp)
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk)
            yield Progress("Checking the encoder", file.tell() / state.st_size)
    if state.st_size > _CHUNK:
        _note(key, stamp + digest.hexdigest())
    return digest.hexdigest()


def _note(key: str, text: str) -> None:
    """Notes only save time and asking, so one that cannot be kept is no fault."""
    with suppress(OSError):
        (_cache() / "notes").mkdir(parents=True, exist_ok=True)
        (_cache() / "notes" / key).write_bytes(os.fsencode(text))


def _noted(key: str) -> str:
    with suppress(OSError):
        return os.fsdecode((_cache() / "notes" / key).read_bytes())
    return ""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Whatever goes wrong with a model's file is told as damage. The runtime has no error class."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except Exception as error:
        reason = str(error) if type(error) is ValueError else "its contents do not fit a BERT model"
        raise _damaged(path, reason) from error


def _damaged(path: Path, reason: str) -> InputError:
    return InputError(
        f"The encoder's file {path} is damaged or cannot be used: {reason}. Delete it, and "
        "download or copy it again."
    )


def _joined(digests: list[str]) -> str:
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()[:16]


def _cache() -> Path:
    import platformdirs

    if chosen := os.environ.get("WORDWEFT_DATA"):
        return Path(chosen, "encoders")
    return platformdirs.user_cache_path("Wordweft", appauthor=False) / "encoders"
