"""Writing a token at a time, with every roll of the die open to inspection."""

from itertools import islice
from typing import Any

from ....draw.tokens import chance_bars, percent, spoken
from ....language import folders, saving
from ....language.texts import tidy
from ....language.writing import adjusted, carry_on
from ....ui.controls import button, radios, slider
from ....ui.figure import Figure, Redraw, action, drawing, view
from ....ui.markup import Html, join, tag
from ....ui.numbers import fixed
from ....ui.refusal import quoted
from ....ui.slicing import Work, advance, in_slices
from ...question import Experiment, Finding
from ..studio import Studio
from ..voice import Voice
from .parts import left_out, token

BOX, FIRST_PROMPT = "write/prompt", "ROMEO:"
LENGTH, LONGEST, EARLY = 240, 2000, 15  # tokens
TOKENS_A_FRAME, FRAME_SECONDS = 4, 0.005
LETTERS_READ = 4000  # of a prompt's end: more than any context holds
LOOP = 30  # letters: if the last so many have come before, it is going round
WRITERS = {"yours": "Your model", "ours": "Part 3’s, trained beforehand"}
OUR_FOLDER, OUR_STEPS = "shakespeare/", 12_000


class Write(Figure):
    still = True

    def __init__(self, studio: Studio) -> None:
        self.studio = studio
        self.temperature, self.top_p, self.rolls = 0.8, 1.0, 0
        self.model: list[object] = []  # the identity of the one that wrote
        self.whose = "yours"
        self.ours: Voice | None = None  # fetched when it is first chosen
        self.clear()

    def clear(self) -> None:
        self.prompt: str | None = None  # that the writing began from
        self.written: list[int] = []
        self.abandoned: list[int] = []  # the writing as it was before the last branch
        self.spot = self.wanted = self.steps = 0
        self.only_favourites = self.by_hand = self.playing = False

    def keep(self) -> object:
        writing = [self.model, self.prompt, self.written, self.abandoned, self.spot, self.steps]
        return [self.temperature, self.top_p, self.rolls, writing if self.written else None]

    def restore(self, kept: Any) -> None:
        self.temperature, self.top_p, self.rolls, writing = kept
        if writing and writing[0] == self.identity:  # another tab may have another model
            self.clear()
            self.model, self.prompt, self.written, self.abandoned, self.spot, self.steps = writing

    def follow(self) -> None:
        if self.prompt is not None and self.model != self.identity:
            self.clear()

    @property
    def voice(self) -> Voice:
        return self.ours if self.ours and self.whose == "ours" else self.studio.learner.voice

    @property
    def identity(self) -> list[object]:
        return [OUR_FOLDER] if self.voice is self.ours else self.studio.identity

    @property
    def typed(self) -> str:
        return tidy(self.studio.host.store.typed(BOX, FIRST_PROMPT)[-LETTERS_READ:])

    def given(self) -> list[int]:
        return self.voice.opening(self.typed if self.prompt is None else self.prompt)

    def guess(self) -> list[float]:
        return self.voice.chances(self.given() + self.written[: self.spot])

    def die(self) -> list[float]:
        return adjusted(self.guess(), self.temperature, self.top_p)

    def begin(self) -> None:
        self.clear()
        self.studio.learner.catch_up()
        self.model, self.prompt, self.only_favourites = self.identity, self.typed, True

    def carry_on(self, length: int) -> None:
        self.rolls += 1
        self.wanted, self.steps = min(length, LONGEST), self.voice.steps
        self.playing = len(self.written) < self.wanted
        self.only_favourites &= not self.temperature
        tokens = self.given() + self.written
        self.coming = carry_on(self.voice, tokens, self.temperature, self.rolls, self.top_p)

    def add_tokens(self, count: int) -> Work[None]:
        for new in islice(self.coming, count):
            self.written.append(new)
            yield None

    def tick(self, seconds: float, reduced_motion: bool) -> Redraw:
        is_following, most = self.spot >= len(self.written) - 1, self.wanted - len(self.written)
        count = most if reduced_motion else min(most, TOKENS_A_FRAME)
        advance(self.add_tokens(count), FRAME_SECONDS)
        if is_following and not self.abandoned:
            self.spot = len(self.written) - 1
        self.playing = len(self.written) < self.wanted
        if not self.playing and self.spot == LENGTH - 1 and not self.by_hand:
            self.spot = self.early_word()
        return Redraw.ITSELF

    def early_word(self) -> int:
        """Where the choice is wide open, and a branch has room to grow."""
        texts = self.voice.spell(self.written)
        return next((at + 1 for at in range(EARLY, 4 * EARLY) if texts[at] == " "), EARLY)

    @action
    async def choose(self, whose: str) -> None:
        self.whose, host = whose, self.studio.host
        if whose == "ours" and not self.ours:
            names = folders.CONFIG, folders.TOKENIZER, folders.WEIGHTS
            files = {name: await host.fetch(OUR_FOLDER + name) for name in names}
            voice = Voice.of(saving.from_files(files), OUR_STEPS)
            await in_slices(host, voice.prepare())
            self.ours = voice

    @action
    def write(self) -> None:
        self.begin()
        self.carry_on(LENGTH)

    @action
    def one_more(self) -> None:
        if self.prompt != self.typed:
            self.begin()
        self.spot, self.by_hand = min(len(self.written), LONGEST - 1), True
        self.carry_on(len(self.written) + 1)

    @action
    def look(self, spot: str) -> Redraw:
        self.spot = max(min(int(spot), len(self.written) - 1), 0)
        return Redraw.ITSELF

    @action
    def move(self, right: int | str, up: int = 0, _: str = "") -> Redraw:
        return self.look(str(self.spot + int(right) - 10 * up))

    @action
    def branch(self, chosen: str) -> None:
        if self.prompt is None:
            self.begin()
        if int(chosen) < len(self.voice.tokenizer):
            length = max(len(self.written), self.wanted, 1)
            self.abandoned, self.written = self.written, [*self.written[: self.spot], int(chosen)]
            self.only_favourites, self.by_hand = False, True
            self.carry_on(length)

    @action
    def swap(self) -> None:
        if self.abandoned:
            self.written, self.abandoned, self.playing = self.abandoned, self.written, False
            self.look(str(self.spot))

    @action
    def set_temperature(self, temperature: float) -> Redraw:
        self.temperature = temperature
        return Redraw.ITSELF

    @action
    def set_top_p(self, top_p: float) -> Redraw:
        self.top_p = top_p
        return Redraw.ITSELF

    def only_the_favourite(self) -> Experiment:
        def run() -> None:
            self.temperature = 0
            self.write()

        def observe() -> Finding | None:
            if self.playing or not self.only_favourites or len(self.written) < LENGTH:
                return None
            if not self.steps and self.studio.learner.is_blank:
                return Finding(None, "The model had not been trained yet. Train it, and try again.")
            text = "".join(self.voice.spell(self.written))
            if (before := text.rfind(text[-LOOP:], 0, -1)) >= 0:
                loop = quoted(text[before + LOOP :].replace("\n", " ").strip(), 70)
                return Finding("loop", f"It went round and round on {loop}.")
            return Finding(None, "This time it did not quite repeat itself. Try another prompt.")

        options = {"best": "Its best lines", "loop": "A loop", "noise": "Noise"}
        prompt = "At a temperature of 0, it always takes the likeliest token. What will it write?"
        return Experiment(prompt, options, run, observe)

    def about_the_model(self, if_untrained: str) -> str:
        if self.voice is self.ours:
            return f"This model is not yours: we trained it, for {OUR_STEPS:,} steps."
        return f"This model is untrained, {if_untrained}." if self.studio.learner.is_blank else ""

    @view
    def writers(self) -> Html:
        return radios("Write with", "write.choose", WRITERS, self.whose)

    @view
    def page(self) -> Html:
        """The tokens that the model could see from the chosen spot are lit."""
        given = self.given()[-self.voice.context :]
        texts = self.voice.spell(given + self.written)
        spot = len(given) + self.spot
        seen = range(spot - self.voice.context, spot)

        def drawn(at: int) -> Html:
            kind = "chosen" if at == spot else "seen" if at in seen else ""
            return token(texts[at], kind, data_value=max(at - len(given), 0))

        return join(
            tag("b", map(drawn, range(len(given)))),
            tag("span", map(drawn, range(len(given), len(texts))), data_readout="sample"),
            None if self.written else tag("span", class_="chosen cursor"),
        )

    @drawing
    def chances(self) -> Html:
        rolled = self.written[self.spot] if self.written else None
        show = self.voice.tokenizer.show
        return chance_bars(
            self.die(), show, most=5, marked=rolled, action="write.branch", ranking=self.guess()
        )

    @view
    def sliders(self) -> Html:
        heat, top_p = self.temperature, self.top_p
        return join(
            slider(
                "Temperature", "write.set_temperature", heat, fixed(heat, 1), min=0, max=2, step=0.1
            ),
            slider("Top-p", "write.set_top_p", top_p, f"{top_p:.0%}", min=0.05, max=1, step=0.05),
        )

    @view
    def way_back(self) -> Html:
        return join(button("Other branch", "write.swap") if self.abandoned else None)

    @view
    def status(self) -> str:
        voice = self.voice
        if self.playing:
            return "Writing…"
        notes = [left_out(voice.unknown(self.typed))]
        if len(voice.encode(self.typed)) > voice.context:
            notes.append(f"It sees only the last {voice.context} tokens of the prompt.")
        notes.append(self.about_the_model("so it writes noise"))
        if not self.temperature:
            notes.append("At a temperature of 0, it writes the same every time.")
        if self.written:
            rolled = self.written[self.spot]
            name, chance = spoken(voice.tokenizer.show(rolled)), percent(self.die()[rolled])
            notes.append(f"Token {self.spot + 1} is {name}, with a chance of {chance}.")
        if self.written and self.steps != voice.steps:
            notes.append(f"The text is from step {self.steps:,}, the chances from {voice.steps:,}.")
        return " ".join(filter(None, notes))
