"""Plays the sounds of `board.sounds`."""

import contextlib
from typing import Any

import js
from pyodide.ffi import JsException

from parlor_client.board.sounds import SOUNDS
from parlor_client.browser.dom import listen


class Speaker:
    """Web Audio, since pygame.mixer would keep the page's thread busy mixing silence."""

    def __init__(self) -> None:
        self.muted = False
        self._audio: Any = None
        for kind in ("pointerup", "keydown"):
            listen(js.document, kind, self._wake)

    def _wake(self, *_: Any) -> None:
        """Browsers allow sound only once the user has touched the page, and warn before that."""
        activation = getattr(js.navigator, "userActivation", None)
        if self.muted or not (activation and activation.hasBeenActive):
            return
        with contextlib.suppress(JsException, AttributeError):  # No sound is no fault.
            self._audio = self._audio or js.AudioContext.new()
            if self._audio.state != "running":
                self._audio.resume().catch(lambda _: None)

    def play(self, name: str, delay: float = 0) -> None:
        fresh = not self._audio
        self._wake()
        # What is given to a suspended context would all sound at once when it resumes.
        if self.muted or not self._audio or not (fresh or self._audio.state == "running"):
            return
        with contextlib.suppress(JsException):
            for tone in SOUNDS[name]:
                start = self._audio.currentTime + delay + tone.delay
                sine, volume = self._audio.createOscillator(), self._audio.createGain()
                sine.frequency.value = tone.hertz
                volume.gain.setValueAtTime(0, start)
                volume.gain.linearRampToValueAtTime(tone.volume, start + 0.004)
                volume.gain.exponentialRampToValueAtTime(0.0005, start + tone.seconds)
                sine.connect(volume).connect(self._audio.destination)
                sine.start(start)
                sine.stop(start + tone.seconds)
