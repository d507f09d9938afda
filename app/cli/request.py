"""A command's arguments, as the settings and files that they stand for."""

from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.formats.options import ReadOptions

Settings = TypeVar("Settings", ReadOptions, AlignSettings, ClusterSettings)
FILE_OPTIONS = (
    *("ids", "dictionary", "using", "links", "gold", "test_links"),
    *("source_start", "target_start", "word_list"),
)


class Request:
    def __init__(self, inputs: Iterable[Path], options: dict[str, Any]) -> None:
        self.inputs = list(inputs)
        self.trains = "model" in options  # whether its command has the options of training
        self._given = {name: value for name, value in options.items() if value not in (None, ())}

    def __getitem__(self, name: str) -> Any:
        """An option's value, or None if it was not given."""
        return self._given.get(name)

    def given(self, *names: str) -> list[str]:
        """Those of these options that were given, as they are typed."""
        return [f"--{name.replace('_', '-')}" for name in names if name in self._given]

    @property
    def files_read(self) -> list[Path]:
        named = [Path(self[name]) for name in FILE_OPTIONS if self[name]]
        return [*self.inputs, *named, *(self["test"] or ())]

    def read_options(self, base: ReadOptions) -> ReadOptions:
        tokenised = base.tokenised or bool(self.given("tokenised", "links", "gold"))
        return replace(self._over(base), tokenised=tokenised, one_sided=bool(self["monolingual"]))

    def align_settings(self, base: AlignSettings) -> AlignSettings:
        if self["model"] not in (None, base.model):
            base = AlignSettings(max_length=base.max_length)
        settings = replace(self._over(base), smoothing=base.smoothing and not self["plain_em"])
        if self["threshold"] is not None and not self["symmetrise"]:
            settings = replace(settings, symmetrise="posterior")
        return settings.completed()

    def cluster_settings(self) -> ClusterSettings:
        counts = self["classes"] or (None,)
        return self._over(ClusterSettings(source_classes=counts[0], target_classes=counts[-1]))

    def _over(self, base: Settings) -> Settings:
        names = {field.name for field in fields(base)} & self._given.keys()
        return replace(base, **{name: self._given[name] for name in names})
