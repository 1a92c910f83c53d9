"""Types `--set` changes into a copy of a scenario's file, and keeps its comments."""

import io
import json
import warnings
from copy import deepcopy
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, ScalarNode
from ruamel.yaml.comments import CommentedBase, CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver

from sim.batch.workers import Workers
from sim.errors import FootpadError
from sim.scenario.document import Keys, Location
from sim.scenario.loading import Source
from sim.scenario.scenario import Scenario
from sim.scenario.starters import path_from

CHECKED_RUNS = 200


class _TextResolver(VersionedResolver):
    """Values stay as typed. YAML's own reading would turn +2 into 2, and 0x40 into a number."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        is_text = kind is ScalarNode and not str(tag).endswith((":null", ":merge"))
        return self.DEFAULT_SCALAR_TAG if is_text else tag


def rewritten(scenario: Scenario, file: Path, workers: Workers) -> str:
    """The text for a file that plays as this scenario does with its overrides. That is checked."""
    source = scenario.source
    wanted = _wanted(scenario, file.parent)
    if file.suffix.lower() == ".json":
        text = json.dumps(wanted, indent=2, ensure_ascii=False) + "\n"
    else:
        try:
            with warnings.catch_warnings(action="ignore"):
                text = _edited(source.text, wanted)
        except YAMLError as error:
            raise _cannot_rewrite(source, str(error)) from None
    # The new folder may not be there yet, so the map is handed over and not looked for.
    maps = {wanted.value("map"): source.maps[scenario.spec.map]} if scenario.spec.map else {}
    written = Source(str(file), text.encode(), None, maps).load()
    rows = [it.rows for it in workers.play_each([scenario, written], range(CHECKED_RUNS), 1)]
    if (rows[0] != rows[1]).any():
        raise _cannot_rewrite(source, "the copy would not play the same")
    return text


def _cannot_rewrite(source: Source, reason: str) -> FootpadError:
    return FootpadError(
        f"{source.name}: The changes cannot be written into a copy ({reason}). Use the --set"
        " arguments, or type the changes in."
    )


def _wanted(scenario: Scenario, folder: Path) -> Keys:
    source = scenario.source
    data, _ = source.data(scenario.overrides)
    if (key := data.find("map")) and data[key]:
        typed = data[key].replace("\\", "/")
        if source.text is None:
            data[key] = path_from(folder, Path(source.name))
        elif source.folder and not (typed.startswith("~") or Path(typed).is_absolute()):
            data[key] = path_from(folder, source.folder / typed)
    if source.text is None and not data.value("name"):
        return Keys({"name": scenario.name, **data})
    return data


def _edited(original: bytes | None, wanted: Keys) -> str:
    yaml = YAML()
    yaml.Resolver = _TextResolver
    yaml.preserve_quotes, yaml.width, yaml.allow_duplicate_keys = True, 10_000, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    is_yaml = original and not original.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    removed: list[Location] = []
    document = _synced(yaml.load(original) if is_yaml else None, wanted, [], removed)
    yaml.dump(document, stream := io.StringIO())
    return _commented_out(stream.getvalue().replace("\r\n", "\n"), yaml, removed)


def _synced(node: Any, wanted: Any, location: Location, removed: list[Location]) -> Any:
    """The node, edited no more than it takes to say what is wanted."""
    if _says(node, wanted):
        return node
    if isinstance(node, CommentedMap) and isinstance(wanted, dict):
        inherited = set(node) - {key for key, _ in node.non_merged_items()}
        if inherited <= set(wanted):
            return _synced_keys(_unshared(node), wanted, location, removed)
    if isinstance(node, CommentedSeq) and isinstance(wanted, list) and len(node) == len(wanted):
        node = _unshared(node)
        for place, item in enumerate(wanted):
            node[place] = _synced(node[place], item, [*location, place], removed)
        return node
    return _new_node(wanted, len(location))


def _synced_keys(node: Any, wanted: dict, location: Location, removed: list[Location]) -> Any:
    for key in set(node) - set(wanted):
        if node.fa.flow_style() or (location and isinstance(location[-1], int)):
            del node[key]
        else:  # deleting it would take the comments that follow it too
            node[key] = _unshared(node[key])
            removed.append([*location, key])
    for key, value in wanted.items():
        if key not in node or not _says(node[key], value):
            node[key] = _synced(node.get(key), value, [*location, key], removed)
    return node


def _says(node: Any, wanted: Any) -> bool:
    if isinstance(node, dict) and isinstance(wanted, dict):
        return set(node) == set(wanted) and all(_says(node[key], wanted[key]) for key in wanted)
    if isinstance(node, list) and isinstance(wanted, list):
        return len(node) == len(wanted) and all(map(_says, node, wanted))
    return (" ".join(node.split()) if isinstance(node, str) else node) == wanted


def _unshared(node: Any) -> Any:
    """A change to an anchored part must not reach its aliases."""
    if isinstance(node, CommentedBase) and node.anchor.value:
        node = deepcopy(node)
        node.yaml_set_anchor(None)
    return node


def _new_node(value: Any, depth: int) -> Any:
    """Sections get a line for each entry, and entries a line each."""
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node = CommentedMap({key: _new_node(part, depth + 1) for key, part in value.items()})
    elif isinstance(value, list):
        node = CommentedSeq(_new_node(part, depth + 1) for part in value)
    else:
        return value
    if depth > 1:
        node.fa.set_flow_style()
    return node


def _commented_out(text: str, yaml: YAML, locations: list[Location]) -> str:
    lines, document = text.split("\n"), yaml.load(text)
    for *parents, key in locations:
        node = document
        for parent in parents:
            node = node[parent]
        first, column = node.lc.key(key)
        for number in range(first, len(lines)):
            margin, rest = lines[number][:column], lines[number][column:]
            if not lines[number].strip() or lines[number].lstrip().startswith("#"):
                continue
            if number > first and (margin.strip() or not rest.startswith(" ")):
                break
            lines[number] = f"{margin}# {rest}"
    return "\n".join(lines)
