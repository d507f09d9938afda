"""Which encoder a name or a folder stands for, where its files are, and whether they are sound."""

import hashlib
import json
import os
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
    """A published model's name, a folder's whole path, or None for "none"."""
    if not encoder or encoder.lower() == "none":
        return None
    if encoder.lower() in PUBLISHED:
        return encoder.lower()
    return os.path.abspath(os.path.expanduser(encoder))  # noqa: PTH100, PTH111


def title_of(encoder: str) -> str:
    return PUBLISHED[encoder].title if encoder in PUBLISHED else Path(encoder).name


def is_installed() -> bool:
    return all(map(find_spec, LIBRARIES))


def require_libraries() -> None:
    if not is_installed():
        raise InputError(
            "The encoder needs libraries that are not installed. Run the set-up again, or: "
            'pip install "wordweft[encoder]"'
        )


def find(encoder: str) -> Path | None:
    """The folder that has all its files, if they and the libraries are here."""
    if not is_installed():
        return None

    def folders() -> Iterator[Path]:
        if encoder not in PUBLISHED:
            yield Path(encoder)
        else:
            yield PUBLISHED[encoder].folder
            yield PUBLISHED[encoder].shared_folder

    return next((own for own in folders() if all((own / name).is_file() for name in FILES)), None)


def require(encoder: str) -> Path:
    require_libraries()
    if folder := find(encoder):
        return folder
    if encoder in PUBLISHED:
        raise InputError(
            f"{title_of(encoder)} has not been downloaded, or not to the end. Ask for the encoder "
            f"again to fetch it (--encoder {encoder})."
        )
    if not Path(encoder).is_dir():
        names = " or ".join(PUBLISHED)
        raise InputError(f"There is no folder {encoder}. Give {names}, or a model's folder.")
    lacking = " and ".join(name for name in FILES if not (Path(encoder) / name).is_file())
    raise InputError(
        f"{encoder} lacks {lacking}. An encoder's folder has {', '.join(FILES)}. Other kinds of "
        "weights are not read, since they can hold code."
    )


def checked(folder: Path) -> Work[str]:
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
    """Remembered until the file changes, since the weights take seconds to read."""
    state, digest = path.stat(), hashlib.sha256()
    stamp = [state.st_size, state.st_mtime_ns, state.st_ctime_ns, state.st_ino]
    note = _cache() / "checked" / hashlib.sha256(bytes(path.resolve())).hexdigest()
    is_large = state.st_size > _CHUNK
    with suppress(OSError, ValueError):
        *then, known = json.loads(note.read_bytes())
        if then == stamp:
            return str(known)
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk)
            yield Progress("Checking the encoder", file.tell() / state.st_size)
    if is_large:
        with suppress(OSError):
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(json.dumps([*stamp, digest.hexdigest()]), "utf-8")
    return digest.hexdigest()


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

    return platformdirs.user_cache_path("Wordweft", appauthor=False) / "encoders"
