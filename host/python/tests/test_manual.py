import re

from conftest import REPO


def test_the_pages_examples_run_in_order():
    page = REPO.joinpath("docs/python.md").read_text()
    blocks = re.findall(r"^```python[^\n]*\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(blocks) >= 5
    names = {}
    for block in blocks:
        exec(block, names)  # noqa: S102
