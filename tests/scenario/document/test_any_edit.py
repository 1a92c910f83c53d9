"""Any edit, saved and read again, gives the edited scenario and keeps every comment."""

import json
import re
from collections import Counter
from copy import deepcopy
from functools import reduce
from operator import getitem

from hypothesis import given, settings
from hypothesis import strategies as st

from sim.scenario.document import Append, Document, Insert, Remove, Rename, Set

# Every comment is "# note" and a number. No key here is special, so that a plain model will do.
LAYOUTS = [
    """\
# note 1
alpha:   # note 2
  # note 3
  one: {a: 1, b: [x, y, z]}   # note 4

  two:
    a: "a # in quotes"  # note 5
    b:
      - x   # note 6
      # note 7
      - y
  three:
# note 8
beta:
- {a: 1}  # note 9
- a: O'Neil   # note 10
  # note 11
  b: 2
-   # note 12 - with a dash
  a: [ ]
-
- - p  # note 13
  - q
gamma: |   # note 14
  two lines
  # of text
# note 15
delta: last""",
    """\
---
alpha: {   # note 1
    one: [x,   # note 2
          y, z],  # note 3
    # note 4
    two: {a: , b: 2,},
    three: {a}  # note 5
  }
beta: [
  {a: 1},  # note 6
  [p, q], r: s,
  a long
    value,  # note 7
]  # note 8
...
""",
    """\
alpha: &first   # note 1
  a: &word hello
  b: [x, y]  # note 2
beta:
  one: *first  # note 3
  two:
    <<: *first   # note 4
    c: *word
  three: &third {<<: *first, a: own}
gamma: [*third, &list [p, q], *list]
""",
    json.dumps({"alpha": {"one": {"a": "1", "b": ["x", "y"]}}, "beta": [{"a": "z"}]}, indent="\t"),
    '{"alpha": {"one": ["x"]}, "beta": []}',
    "alpha:\n"
    + "".join(f"  k{n}: {{a: {n}}}  # note {n}\n" for n in range(20))
    + "beta:\n"
    + "".join(f"- a: {n}\n  b: x\n" for n in range(20)),
    "# note 1",
    "",
]

words = st.text("ab 1-:#,'\"[]{}&*!|>%@`?\\é“”~<.", max_size=5).map(lambda it: " ".join(it.split()))
words |= st.sampled_from(["null", "no", "12,7", "+2", "010", "---", "<<", "a" * 200])
keys = st.text("abc1 :#,'\"", min_size=1, max_size=3).map(lambda it: " ".join(f"k{it}".split()))
values = st.recursive(
    words,
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(keys, parts, max_size=3),
    max_leaves=4,
)


def holders(value, path=()):
    if isinstance(value, dict | list):
        yield path
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from holders(value[key], (*path, key))


def draw_edit(draw, model):
    """An edit, which is also made to the model."""
    path = draw(st.sampled_from(list(holders(model))))
    holder, value = reduce(getitem, path, model), draw(values)
    own = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
    kind = draw(st.sampled_from(["add", "set", "remove", "rename"] if own else ["add"]))
    if kind == "add" and isinstance(holder, list):
        position = draw(st.integers(0, len(holder)))
        holder.insert(position, deepcopy(value))
        is_last = position == len(holder) - 1
        return Append(path, value) if is_last else Insert((*path, position), value)
    key = draw(keys if kind == "add" else st.sampled_from(own))
    if kind == "remove":
        del holder[key]
        return Remove((*path, key))
    if kind == "rename" and len(path) == 1 and isinstance(holder, dict):
        if (name := draw(keys)) not in holder:
            holder[name] = holder.pop(key)
            return Rename((*path, key), name)
    holder[key] = deepcopy(value)
    return Set((*path, key), value)


def positions(tree):
    """An edited document is not parsed whole, and must know its lines just as well."""
    if not isinstance(tree, dict | list):
        return tree
    parts = tree.values() if isinstance(tree, dict) else tree
    return tree.origins, tree.spans, tree.in_brackets, [positions(part) for part in parts]


def notes(text):
    return Counter(re.findall(r"# note \d+", text))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(LAYOUTS), st.sampled_from(["\n", "\r\n"]), st.data())
def test_any_edit_is_read_back_and_keeps_every_comment(layout, line_end, data):
    document = Document(layout.replace("\n", line_end))
    model = document.data()
    for _ in range(data.draw(st.integers(1, 3))):
        edits = [draw_edit(data.draw, model) for _ in range(data.draw(st.integers(1, 3)))]
        document = document.edited(*edits)
        saved = document.to_bytes()
        read_again = Document.from_bytes(saved, "saved")
        assert read_again.data() == model
        assert positions(document.parsed.tree) == positions(read_again.parsed.tree)
        assert notes(saved.decode()) == notes(layout)
        if layout.startswith("{"):
            assert json.loads(saved).keys() == model.keys()
