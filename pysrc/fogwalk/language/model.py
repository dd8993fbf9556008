"""What can be asked of a language model, whatever its architecture."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from os import PathLike
from typing import Any, Self

from ..engine import SGD
from .reading import Reader, reader_of
from .transformer import Transformer
from .writing import check_die, check_length, opening, up_to


class LanguageModel(Transformer):
    """Files are imported on demand, since most pages never save a model."""

    def reader(self) -> Reader:
        return reader_of(self)

    def chances(self, tokens: Sequence[int]) -> list[float]:
        """The chance of each token coming next. Only the last `context` tokens count."""
        return self.reader().chances(tokens)

    def write(
        self,
        prompt: str = "",
        length: int = 200,
        temperature: float = 0.8,
        seed: int | str | None = None,
        top_p: float = 1.0,
        stop: str = "",
    ) -> str:
        """The text of the `length` tokens that follow the prompt, or what comes before `stop`."""
        with self.reader().lock:  # threads take whole turns, or each would undo the other's cache
            return "".join(self.stream(prompt, length, temperature, seed, top_p, stop))

    def stream(
        self,
        prompt: str = "",
        length: int = 200,
        temperature: float = 0.8,
        seed: int | str | None = None,
        top_p: float = 1.0,
        stop: str = "",
    ) -> Iterator[str]:
        """The same text as `write`, a little at a time."""
        check_length(length)
        check_die(temperature, top_p)
        tokenizer, start = self.tokenizer, opening(self.tokenizer, prompt)

        def texts() -> Iterator[str]:  # it holds on to the model, which the reader does not
            tokens = self.reader().carry_on(start, temperature, seed, top_p)
            last = start[-1:] if prompt else []  # it decides whether a word needs a space first
            yield from islice(tokenizer.spell(chain(last, islice(tokens, length))), len(last), None)

        return up_to(tokenizer.with_known_quotes(stop), texts())

    def save(self, place: str | PathLike[str], optimizer: SGD | None = None) -> None:
        """To a folder, or a name ending in .zip. With the optimizer, `resume` can carry on."""
        from . import folders, model_files

        folders.write(model_files.to_files(self, optimizer), place)

    @classmethod
    def load(cls, place: str | PathLike[str]) -> Self:
        from . import folders, loading

        return loading.model_from(folders.read(place), [cls])

    @classmethod
    def resume(cls, place: str | PathLike[str], **own: Any) -> tuple[Self, SGD]:
        """`own` may give the optimizer's `kind` and `schedule`, since no code is saved."""
        from . import folders, loading, optimizer_files

        model = loading.model_from(files := folders.read(place), [cls])
        return model, optimizer_files.optimizer_from(files, model, **own)
