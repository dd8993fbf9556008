"""A model that takes turns. Its only memory is the text, so every turn is given the whole chat."""

from bisect import bisect_left
from codecs import getincrementaldecoder
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple, cast

from .block_reading import BlockReader
from .chat_template import ChatTemplate, Messages, check_messages
from .die import Die
from .model import LanguageModel
from .reading import reader_of
from .writing import check_die, check_length

REPLY_LENGTH = 512


class Written(NamedTuple):
    token: int
    text: str  # a character of several tokens goes with the last
    die: Die


class ChatModel(LanguageModel):
    bits: int
    template: ChatTemplate | None = None
    sources: Mapping[str, bytes] = {}  # the small files that it was loaded from
    no_knobs_in = ("tokenizer", "template", "sources")

    def reader(self) -> BlockReader:
        return cast(BlockReader, reader_of(self, BlockReader))

    def chat_template(self) -> ChatTemplate:
        if not self.template:
            raise ValueError("This model has no chat template, so it can write but not chat.")
        return self.template

    def reply(
        self,
        messages: Messages,
        length: int = REPLY_LENGTH,
        temperature: float = 0.0,
        seed: int | str | None = None,
        top_p: float = 1.0,
    ) -> str:
        """The assistant's next turn, of at most `length` tokens. It warns of any turns dropped."""
        replying = self.replying(messages, length, temperature, seed, top_p)
        if replying.dropped:
            from warnings import warn

            warn(replying.notice(), RuntimeWarning, stacklevel=2)
        with self.reader().lock:
            return "".join(written.text for written in replying) + replying.unfinished

    def replying(
        self,
        messages: Messages,
        length: int = REPLY_LENGTH,
        temperature: float = 0.0,
        seed: int | str | None = None,
        top_p: float = 1.0,
    ) -> "Replying":
        """The same, a token at a time."""
        check_length(length)
        check_die(temperature, top_p)
        return Replying(self, messages, length, (temperature, seed, top_p))


class Replying:
    """Iterate over it to write. `dropped` has the places of the messages that were left out.

    Once it is over, `is_cut_short` says whether it ran out of room before the model had finished.
    """

    def __init__(
        self,
        model: ChatModel,
        messages: Messages,
        length: int,
        rolls: tuple[float, int | str | None, float],
    ) -> None:
        self.model, self.messages, self.rolls = model, messages, rolls
        self.prompt, self.dropped = fitted(model, messages, min(length, model.context // 8))
        self.length = min(length, model.context - len(self.prompt) + 1)
        self.text, self.unfinished, self.is_cut_short = "", "", False

    def __iter__(self) -> Iterator[Written]:
        model, self.text = self.model, ""
        decoder, ends = getincrementaldecoder("utf-8")("replace"), model.chat_template().ends
        for token, die in islice(model.reader().rolling(self.prompt, *self.rolls), self.length):
            if token in ends:
                break
            text = decoder.decode(model.tokenizer.piece(token))
            self.text += text
            yield Written(token, text, die)
        else:
            self.is_cut_short = True
        self.unfinished = decoder.decode(b"", final=True)
        self.text += self.unfinished

    def notice(self) -> str:
        """Which turns were dropped, where a turn is a user's message and what answered it."""
        turns = sum(self.messages[place]["role"] == "user" for place in self.dropped)
        which = f"turns 1 to {turns} were" if turns > 1 else "turn 1 was"
        return f"The model holds {self.model.context:,} tokens, so {which} dropped."


def fitted(model: ChatModel, messages: Messages, room: int) -> tuple[list[int], range]:
    """The prompt, without as many of the oldest turns as it takes to leave room for a reply.

    The system prompt always stays, and so does the latest turn, even if it leaves less room. All
    that is left has to be read again, so they go a quarter of the context at a time.
    """
    check_messages(messages)
    template, first = model.chat_template(), int(messages[0]["role"] == "system")
    starts = [first, *(n for n in range(first + 1, len(messages)) if messages[n]["role"] == "user")]

    def prompt(start: int) -> list[int]:
        return template.tokens([*messages[:first], *messages[start:]])

    start, tokens = first, prompt(first)
    if (excess := len(tokens) + room - model.context) > 0:
        most = len(tokens) - excess - -excess % (model.context // 4 or 1)
        fits = bisect_left(starts, True, key=lambda start: len(prompt(start)) <= most)
        tokens = prompt(start := starts[min(fits, len(starts) - 1)])
    if len(tokens) > model.context:
        raise ValueError(
            f"That message is too long: it makes {len(tokens):,} tokens, and the model holds "
            f"{model.context:,}."
        )
    return tokens, range(first, start)
