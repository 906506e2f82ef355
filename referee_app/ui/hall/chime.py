"""The clock's sound. Qt's sound module would treble the download, so the system plays a small file."""

import math
import shutil
import sys
import wave
from array import array
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication

from referee_app.files import written
from referee_app.paths import state_folder
from referee_app.refusal import Refusal

_RATE = 22_050
_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
# In hertz, a bell's stroke each.
WARNING, TIME_UP = (880, 880), (988, 784, 659, 523)


def chime_file(notes: tuple[int, ...]) -> Path:
    path = state_folder() / f"chime-{'-'.join(map(str, notes))}.wav"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        times = [sample / _RATE for sample in range(_RATE * 6 // 10)]
        strokes = (min(1, 200 * t) * math.exp(-6 * t) * math.sin(math.tau * note * t) for note in notes for t in times)
        with written(path) as scratch, wave.open(str(scratch), "wb") as sound:
            sound.setparams((1, 2, _RATE, 0, "NONE", ""))
            sound.writeframes(array("h", (round(28_000 * level) for level in strokes)).tobytes())
    return path


def play(notes: tuple[int, ...]) -> None:
    try:
        path = str(chime_file(notes))
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(path, winsound.SND_FILENAME | winsound.SND_ASYNC)
        elif player := next(filter(None, map(shutil.which, _PLAYERS)), None):
            QProcess.startDetached(player, [path])
        else:
            QApplication.beep()
    except (OSError, Refusal, RuntimeError):
        QApplication.beep()
