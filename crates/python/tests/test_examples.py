import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def run(name, *arguments, folder):
    words = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_bot_plays_alone(command, tmp_path):
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) <= 30
    assert "lines 39" in run("bot.py", folder=tmp_path)
    command("replay", "verify", tmp_path / "tidy.linefall")


def test_a_function_plays_under_the_referee(command, tmp_path):
    chatty = tmp_path / "chatty.py"
    chatty.write_text(
        "import linefall\n"
        "def choose(game):\n"
        "    print('not a message')\n"
        "    return linefall.search(game, 'attack', 2000)[0][0]\n"
        "linefall.run_bot(choose, name='Chatty')\n"
    )
    bots = [[sys.executable, str(chatty)], [sys.executable, str(EXAMPLES / "bot.py"), "--serve"]]
    options = ["--games", "2", "--think-ms", "1", "--patience-ms", "60000", "--json"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    result = json.loads(command("match", *options, *map(join, bots)))
    assert (result["names"], result["wins"]) == (["Chatty", "Tidy"], [2, 0])
    assert (result["faults"], result["overruled"]) == ([], [0, 0])


def test_the_learner_plots_its_progress(tmp_path):
    assert "a mean of" in run("learner.py", "--seconds", "1", folder=tmp_path)
    assert (tmp_path / "progress.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_listings_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    listings = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for listing in listings:
        exec(listing, {"__name__": "manual"})  # noqa: S102
    assert "(711, 840)" in capsys.readouterr().out
