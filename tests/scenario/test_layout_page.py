import re
from pathlib import Path

import pytest

import sim
from tests.maps.plans import check_plan

PAGE = (Path(__file__).parents[2] / "docs/layout.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```yaml\n(.*?)^```$", PAGE, re.M | re.S)


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_is_one_joined_map_that_lies_flat(text):
    loaded = sim.loads(text)
    check_plan(loaded.plan)
    assert len(set(loaded.steps.part)) == 1
    assert not any("not fit" in sentence for sentence in loaded.assumed)
