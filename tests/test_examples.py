import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_layers_learn_in_a_script_of_ones_own(capsys):
    runpy.run_path(str(ROOT / "examples" / "own_network.py"))
    assert float(capsys.readouterr().out.split()[-1]) > 0.95


def test_the_manuals_first_example_reads_its_seven():
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.S)[1], names)
    assert names["digit"] == 7
