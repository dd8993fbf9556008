"""The game that a language model plays, for the reader to play."""

from string import ascii_lowercase
from typing import Any

from ...draw.tokens import chip, chips, spoken, visible
from ...language.texts import tidy
from ...ui.controls import button
from ...ui.figure import Figure, action, view
from ...ui.markup import Html, join
from ...ui.numbers import counted
from ...ui.refusal import Refusal
from ...ui.store import Store
from ...ui.work import Label

SENTENCES = (
    "she opened the door and found a giraffe",
    "we missed the last train and had to walk",
    "my little brother is afraid of the dark",
)
SHOWN, TRIES, LONGEST = 6, 3, 80  # letters to start from, guesses at each, and letters in all
MISSED = TRIES + 1


class Guess(Figure):
    def __init__(self, store: Store) -> None:
        self.store, self.typed = store, ""
        self.begin(SENTENCES[0])

    def begin(self, sentence: str) -> None:
        self.sentence, self.wrong = sentence, ""
        self.tries: list[int] = []  # for each letter that has been uncovered

    @property
    def hidden(self) -> str:
        return self.sentence[SHOWN + len(self.tries) :]

    def keep(self) -> object:
        return [self.sentence, self.tries, self.wrong]

    def restore(self, kept: Any) -> None:
        self.sentence, self.tries, self.wrong = kept

    def work_label(self) -> Label | None:
        if self.sentence in SENTENCES and not self.tries:
            return None
        details = [f"“{self.sentence[:SHOWN]}…”", f"{counted(len(self.tries), 'letter')} uncovered"]
        return Label("A guessing game", details, 10 + 3 * len(self.tries))

    @action
    def press(self, letter: str) -> None:
        if not self.hidden or letter in self.wrong:
            return
        if letter != self.hidden[0]:
            self.wrong += letter
        if letter == self.hidden[0] or len(self.wrong) == TRIES:
            self.tries, self.wrong = [*self.tries, len(self.wrong) + 1], ""

    @action
    def type(self, text: str) -> None:
        """The box keeps what was typed, so only what is new in it is a guess."""
        new = text.removeprefix(self.typed) if text.startswith(self.typed) else text[-1:]
        if not self.typed.startswith(text):
            for letter in tidy(new).lower():
                self.press(letter)
        self.typed = text

    @action
    def another(self) -> None:
        at = SENTENCES.index(self.sentence) if self.sentence in SENTENCES else -1
        self.put_aside()
        self.begin(SENTENCES[(at + 1) % len(SENTENCES)])

    @action
    def hide_own(self) -> None:
        sentence = " ".join(tidy(self.store.text("guess/own") or "").lower().split())
        if not SHOWN < len(sentence) <= LONGEST:
            raise Refusal(
                f"It takes {SHOWN + 1} to {LONGEST} characters, and this has {len(sentence):,}."
            )
        self.put_aside()
        self.begin(sentence)

    @view
    def letters(self) -> Html:
        given = [chip(letter, "\xa0", class_="faint") for letter in self.sentence[:SHOWN]]
        found = [
            chip(letter, "×" if tries == MISSED else tries, (tries - 1) / TRIES, "loss")
            for letter, tries in zip(self.sentence[SHOWN:], self.tries, strict=False)
        ]
        covered = [
            chip("?", "\xa0", class_="covered" if place else "blank")
            for place in range(len(self.hidden))
        ]
        return chips([given, found, covered])

    @view
    def summary(self) -> str:
        return f"So far: {self.sentence[: SHOWN + len(self.tries)]}"

    @view
    def keys(self) -> Html:
        """The text box is the keyboard's way in, so Tab passes over these."""

        def key(letter: str) -> Html:
            return button(
                "space" if letter == " " else visible(letter),
                "guess.press",
                value=letter,
                tabindex=-1,
                disabled=letter in self.wrong or not self.hidden,
                class_="space" if letter == " " else None,
            )

        return join(map(key, [*sorted({*ascii_lowercase, *self.sentence} - {" "}), " "]))

    @view
    def status(self) -> str:
        first = f"{self.tries.count(1)} of {len(self.tries)} right at the first try."
        if not self.hidden:
            return f"That is the whole sentence. You got {first}"
        if self.wrong:
            return f"Not {spoken(self.wrong[-1])}. Tries left: {TRIES - len(self.wrong)}."
        if not self.tries:
            return f"It starts “{self.sentence[:SHOWN]}”. Which letter comes next?"
        letter = spoken(self.sentence[SHOWN + len(self.tries) - 1])
        return f"{'It was' if self.tries[-1] == MISSED else 'Yes,'} {letter}. So far, {first}"
