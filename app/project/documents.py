"""How a corpus was read."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from wordweft.app.project.inputs import Input, file_name
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.messages import Notice


@dataclass(frozen=True)
class Origin:
    """The project does not need these files again."""

    files: tuple[str, ...] = ()  # paths until the project is saved, and names once it is reopened
    options: ReadOptions = field(default_factory=ReadOptions)
    format: str = ""
    tokenised: bool = True
    notices: tuple[Notice, ...] = ()
    seconds: float = 0.0
    encodings: tuple[str, ...] = ()
    choices: Choices = field(default_factory=Choices)
    languages: tuple[str, str] = ("", "")  # whose rules split each side
    inputs: tuple[Input, ...] = ()

    @property
    def splitting(self) -> ReadOptions:
        """Options that split and fold other text as this corpus was."""
        return ReadOptions(
            tokenised=self.tokenised,
            keep_case=self.options.keep_case,
            word_characters=self.options.word_characters,
            split_characters=self.options.split_characters,
            languages=",".join(self.languages) if any(self.languages) else None,
        )

    @cached_property
    def without_folders(self) -> Self:
        """As a project file has it: a path may tell a colleague what was not meant for them."""
        ids = self.options.ids
        read = (Input.of(Path(name)) for name in (*self.files, ids) if name)
        return replace(
            self,
            files=tuple(map(file_name, self.files)),
            options=replace(self.options, ids=ids and file_name(str(ids))),
            inputs=self.inputs or tuple(read),
        )
