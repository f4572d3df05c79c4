"""Reads rustdoc's JSON, and finds every path by which a user can name each item."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# Where an item is defined, and its kind: a macro and a function may share a path.
Key = tuple[str, str]

FORMAT_VERSION = 57


class Crate:
    def __init__(self, file: Path) -> None:
        self.doc: Json = json.loads(file.read_text())
        if self.doc["format_version"] != FORMAT_VERSION:
            raise SystemExit(f"{file} is not in rustdoc's format {FORMAT_VERSION}: use Rust 1.95")
        self.root = self.item(self.doc["root"])
        self.name: str = self.root["name"]

    def item(self, number: int) -> Json:
        item: Json = self.doc["index"][str(number)]
        return item

    def items(self, numbers: list[int]) -> list[Json]:
        """Leaves out those that are `#[doc(hidden)]`."""
        return [it for it in map(self.item, numbers) if not is_hidden(it)]

    def key(self, number: int) -> Key | None:
        summary = self.doc["paths"].get(str(number))
        return ("::".join(summary["path"]), summary["kind"]) if summary else None


def is_hidden(item: Json) -> bool:
    return {"other": "#[doc(hidden)]"} in item["attrs"]


def kind_of(value: Json | str) -> tuple[str, Any]:
    """The variant and the contents of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


@dataclass
class Export:
    """A public item. One of another project's has only its paths."""

    definition: tuple[Crate, Json] | None
    paths: list[str] = field(default_factory=list)


class Api:
    def __init__(self, crates: list[Crate]) -> None:
        self.crates = {crate.name: crate for crate in crates}
        self.definitions = {
            key: (crate, item)
            for crate in crates
            for item in crate.doc["index"].values()
            if item["crate_id"] == 0 and (key := crate.key(item["id"]))
        }
        self.exports: dict[Key, Export] = {}
        for crate in crates:
            for path, key in self._contents(crate, crate.root, crate.name):
                export = self.exports.setdefault(key, Export(self.definitions.get(key)))
                export.paths.append(path)
        for (origin, _), export in self.exports.items():
            home = origin.split("::")[0] + "::"
            export.paths = sorted(
                set(export.paths), key=lambda it: (not it.startswith(home), it.count("::"), it)
            )

    def _contents(self, crate: Crate, module: Json, prefix: str) -> Iterator[tuple[str, Key]]:
        for item in crate.items(module["inner"]["module"]["items"]):
            use = item["inner"].get("use")
            key = crate.key(use["id"] if use else item["id"])
            if key is None:
                raise SystemExit(f"cannot follow {item['inner']} in {prefix}")
            is_glob = use and use["is_glob"]
            path = prefix if is_glob else f"{prefix}::{(use or item)['name']}"
            if key[0].split("::")[0] in self.crates and key not in self.definitions:
                raise SystemExit(f"cannot find the definition of {path}")
            if key in self.definitions and is_hidden(self.definitions[key][1]):
                continue
            if not is_glob:
                yield path, key
            if key[1] == "module" and key in self.definitions:
                yield from self._contents(*self.definitions[key], path)
            elif is_glob:
                raise SystemExit(f"cannot follow {use['source']}::* in {prefix}")
