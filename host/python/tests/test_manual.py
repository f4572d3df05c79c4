import re

import pytest
from conftest import REPO


@pytest.mark.parametrize(
    "page", [REPO.joinpath("docs/guides/train.md"), REPO.joinpath("docs/python.md")]
)
def test_the_pages_examples_run_in_order(page):
    blocks = re.findall(r"^```python[^\n]*\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    assert len(blocks) >= 3
    names = {}
    for block in blocks:
        exec(block, names)  # noqa: S102
