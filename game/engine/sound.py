"""A few soft sounds, made from sine waves."""

import numpy as np
import pygame

from game.engine.window import hushed

_RATE = 22050
# The loudness, the seconds from one note to the next, and the notes in hertz.
_TUNES = {
    "move": (0.04, 0.02, (330,)),
    "bump": (0.10, 0.03, (120,)),
    "key": (0.13, 0.07, (659, 988)),
    "win": (0.13, 0.10, (523, 659, 784, 1047)),
    "caught": (0.13, 0.13, (294, 220, 165)),
}


def samples(name: str) -> bytes:
    loudness, beat, notes = _TUNES[name]
    time = np.arange(int(_RATE * beat * (len(notes) + 4))) / _RATE
    wave = np.zeros_like(time)
    for place, pitch in enumerate(notes):
        since = (time - place * beat).clip(0)
        swell = (since / 0.004).clip(0, 1)  # a note that starts at once clicks
        fade = np.exp(-since / beat)
        wave += np.sin(2 * np.pi * pitch * since) * swell * fade
    return bytes((wave * loudness * 32767).astype(np.int16).tobytes())


class Sounds:
    """The sound card is opened for the first sound. Without one, all is silent."""

    def __init__(self) -> None:
        self.is_on = True
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def play(self, name: str) -> None:
        if not self.is_on:
            return
        if self._sounds is None:
            self._sounds = {}
            try:
                with hushed():
                    pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
                self._sounds = {tune: pygame.mixer.Sound(buffer=samples(tune)) for tune in _TUNES}
            except (pygame.error, NotImplementedError):
                pass
        if name in self._sounds and pygame.mixer.get_init():
            self._sounds[name].play()
