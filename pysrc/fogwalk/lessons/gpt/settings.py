"""What a reader may choose about their model, and the link that carries it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from ...language.holding_back import WAYS
from ...language.recipe import LIMITS, Recipe
from ...ui.refusal import Refusal, quoted

STEPS, PIECES = Recipe().steps, 512
LOWEST_RATE, HIGHEST_RATE = 0.00001, 10
OPTIONS = {
    "tokens": ("letters", "pieces"),
    "blocks": ("1", "2", "3", "4"),
    "width": ("16", "32", "48", "64", "96", "128"),
    "rate": ("auto", "0.0003", "0.001", "0.003", "0.01", "0.03", "0.1", "1"),
    "steps": ("1000", "4000", "8000", "16000", "32000"),
    "seed": ("0", "1", "2", "3", "4"),
    "holdBack": WAYS,
}
IN_WORDS = {"tokens": "{}", "rate": "rate {}", "seed": "seed {}", "holdBack": "{} held back"}
ALLOWED = {
    "rate": f"auto, or a number from {LOWEST_RATE:.5f} to {HIGHEST_RATE}",
    "steps": f"a whole number from 1 to {LIMITS['steps']}",
    "seed": "a whole number from 0 to 999999",
}


class Settings(NamedTuple):
    """The part of a `Recipe` that is the reader's to choose."""

    pieces: int | None
    blocks: int
    width: int
    rate: float | None
    steps: int
    seed: int
    hold_back: str

    @staticmethod
    def of(recipe: Recipe) -> "Settings":
        return Settings(*(getattr(recipe, name) for name in Settings._fields))

    def recipe(self) -> Recipe:
        return Recipe(**self._asdict())

    def nearest(self) -> "Settings":
        """A saved model may have a value that the page does not offer. That takes its default."""
        return read_settings(self.texts())[0]

    def has_model_of(self, other: "Settings") -> bool:
        """Whether they differ only in what can change as one model trains."""
        return self._replace(rate=other.rate, steps=other.steps) == other

    def unusual(self) -> list[str]:
        """In words, apart from the sizes."""
        texts, usual = self.texts(), DEFAULTS.texts()
        return [IN_WORDS[key].format(texts[key]) for key in IN_WORDS if texts[key] != usual[key]]

    def texts(self) -> dict[str, str]:
        """As a link and the menus spell them."""
        return {
            "tokens": "pieces" if self.pieces else "letters",
            "blocks": str(self.blocks),
            "width": str(self.width),
            "rate": f"{self.rate:g}" if self.rate else "auto",
            "steps": str(self.steps),
            "seed": str(self.seed),
            "holdBack": self.hold_back,
        }

    def with_text(self, key: str, text: str) -> "Settings":
        """With one of them changed. A text that is not allowed is refused."""
        with suppress(ValueError):
            match key:
                case "tokens" if text in OPTIONS[key]:
                    return self._replace(pieces=PIECES if text == "pieces" else None)
                case "blocks" if text in OPTIONS[key]:
                    return self._replace(blocks=int(text))
                case "width" if text in OPTIONS[key]:
                    return self._replace(width=int(text))
                case "rate" if text == "auto":
                    return self._replace(rate=None)
                case "rate" if LOWEST_RATE <= float(text) <= HIGHEST_RATE:
                    return self._replace(rate=float(f"{float(text):g}"))  # as its link will say
                case "steps" if 1 <= int(text) <= LIMITS["steps"]:
                    return self._replace(steps=int(text))
                case "holdBack" if text in OPTIONS[key]:
                    return self._replace(hold_back=text)
                case "seed" if 0 <= int(text) < 10**6:
                    return self._replace(seed=int(text))
        allowed = ALLOWED.get(key) or f"one of {', '.join(OPTIONS[key])}"
        raise Refusal(f"The setting {key} is {allowed}, not {quoted(text)}.")


DEFAULTS = Settings.of(Recipe())
BIGGER = DEFAULTS._replace(blocks=3, width=96, steps=8000)  # enough to beat the best counting


def read_settings(texts: Mapping[str, str]) -> tuple[Settings, str]:
    """The settings, and a notice of each that had to fall back to its default."""
    settings, notices = DEFAULTS, []
    for key in (key for key in OPTIONS if key in texts):
        try:
            settings = settings.with_text(key, texts[key])
        except Refusal as refusal:
            notices.append(f"{refusal} Using {DEFAULTS.texts()[key]}.")
    return settings, " ".join(notices)


def keys_in(link: str) -> dict[str, str]:
    """None, for a link to a heading."""
    pairs = (pair.partition("=") for pair in link.removeprefix("#").split("&"))
    return {key: unquote(text) for key, equals, text in pairs if equals}


def settings_in(link: str) -> dict[str, str]:
    return {key: text for key, text in keys_in(link).items() if key in OPTIONS}


def write_link(settings: Settings) -> str:
    usual = DEFAULTS.texts()
    return "&".join(f"{key}={text}" for key, text in settings.texts().items() if text != usual[key])
