"""The program as a user gets it: from a wheel, outside the checkout, in a real window."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

ROOT = Path(__file__).parents[1]
GRAB = """
import sys
from PySide6.QtGui import QGuiApplication
app = QGuiApplication([])
app.primaryScreen().grabWindow(0).save(sys.argv[1])
"""

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="needs Xvfb and xdotool",
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-dpi", "96", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_click_auto_roll_quit_and_find_the_history(tmp_path, display):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "build", "tests")
    )
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*pip, site, source], check=True)
    shutil.rmtree(source)
    env = os.environ | {"DISPLAY": display, "PYTHONPATH": str(site), "QT_QPA_PLATFORM": "xcb"}
    program = site / "bin" / "dicegui"

    def output(*command):
        return subprocess.check_output(command, env=env, cwd=tmp_path, text=True, timeout=60)

    def rolls():
        return json.loads(output(program, "history", "2d6", "--json"))["rolls"]

    def dice_are_drawn():
        output(sys.executable, "-c", GRAB, "screen.png")
        image = QImage(str(tmp_path / "screen.png"))
        colors = [image.pixelColor(x, 125) for x in range(40, 340)]
        return sum(color.red() > 220 and color.red() > color.blue() + 8 for color in colors) > 60

    where = "import dicegui.resources as r; print(r.__file__)"
    assert output(sys.executable, "-c", where).startswith(str(site))
    for expected in (5003, 10_006):
        with subprocess.Popen([program], env=env, cwd=tmp_path, stderr=subprocess.PIPE) as window:
            try:
                found = output(
                    "xdotool", "search", "--sync", "--onlyvisible", "--name", "^dicegui$"
                )
                output(
                    "xdotool",
                    "windowmove",
                    found.split()[0],
                    "0",
                    "0",
                    "windowfocus",
                    found.split()[0],
                )
                until(dice_are_drawn)
                output("xdotool", "mousemove", "150", "130", "click", "--repeat", "2", "1")
                output("xdotool", "type", " 5,000")
                output("xdotool", "key", "Return")
                until(lambda expected=expected: rolls() == expected)
                output("xdotool", "key", "ctrl+q")
                assert (window.wait(60), window.stderr.read()) == (0, b"")
            finally:
                window.kill()
    assert rolls() == 10_006
