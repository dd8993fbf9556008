"""How a chat is laid out as one text. Only the template's own marks become special tokens."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count, takewhile
from operator import eq
from typing import Any, NoReturn

from .tokenizer import BytePairs, Tokenizer

Messages = Sequence[Mapping[str, str]]
ROLES = ("system", "user", "assistant")
PRIVATE_USE = 0xF0000

# SmolLM's template, but for its system prompt. It is followed without Jinja, which a page lacks.
CHATML = re.compile(
    re.escape(
        "{% for message in messages %}{% if loop.first and messages[0]['role'] != 'system' %}"
        "{{ '<|im_start|>system\nPROMPT<|im_end|>\n' }}{% endif %}{{'<|im_start|>' + "
        "message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}{% endfor %}"
        "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
    ).replace("PROMPT", r"([^'\\\r]*)")
)


class ChatTemplate:
    """`source` is Hugging Face's, in Jinja, and `names` are its eos_token and the like.

    A reply is over at any of the tokens in `ends`.
    """

    def __init__(
        self, tokenizer: Tokenizer, source: str, names: Mapping[str, str], ends: Sequence[int]
    ) -> None:
        self.source, self.names, self.ends = source, dict(names), list(ends)
        markers = getattr(tokenizer, "markers", {})
        self.special = {name: x.token for name, x in markers.items() if x.is_special}
        self.plain = tokenizer.without_special() if isinstance(tokenizer, BytePairs) else tokenizer
        self.tokens([{"role": "user", "content": ""}])  # so that a faulty one is refused at once

    def text(self, messages: Messages, asking: bool = True) -> str:
        """All that the model reads. If it is `asking`, it ends by opening the assistant's turn."""
        check_messages(messages)
        if not (known := CHATML.fullmatch(self.source)):
            return rendered(
                self.source, messages=messages, add_generation_prompt=asking, **self.names
            )
        turns = [(message["role"], message["content"]) for message in messages]
        turns[:0] = [("system", known[1])] * (turns[0][0] != "system")
        text = "".join(f"<|im_start|>{role}\n{content}<|im_end|>\n" for role, content in turns)
        return text + "<|im_start|>assistant\n" * asking

    def tokens(self, messages: Messages, asking: bool = True) -> list[int]:
        """While the template is at work, no message holds a letter that could start a mark."""
        check_messages(messages)
        used = set(self.source).union(*(message["content"] for message in messages))
        unused = (code for code in count(PRIVATE_USE) if chr(code) not in used)
        hide = dict(zip({ord(mark[0]) for mark in self.special}, unused, strict=False))
        show = {stand_in: letter for letter, stand_in in hide.items()}
        hidden = [{"role": x["role"], "content": x["content"].translate(hide)} for x in messages]
        marks = "|".join(map(re.escape, sorted(self.special, key=len, reverse=True))) or "(?!)"
        tokens: list[int] = []
        for place, part in enumerate(re.split(f"({marks})", self.text(hidden, asking))):
            tokens += [self.special[part]] if place % 2 else self.plain.encode(part.translate(show))
        return tokens

    def replies_in(self, messages: Messages) -> Iterator[range]:
        """Where the assistant's own tokens lie among the whole chat's, each reply with its end."""
        whole = self.tokens(messages, asking=False)
        for turn, message in enumerate(messages):
            if message["role"] == "assistant" and turn:
                before, after = (
                    self.tokens(messages[:turn]),
                    self.tokens(messages[: turn + 1], False),
                )
                start, stop = count_shared(whole, before), count_shared(whole, after)
                ends = (place + 1 for place in range(start, stop) if whole[place] in self.ends)
                yield range(start, next(ends, stop))


def count_shared(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(takewhile(bool, map(eq, a, b)))


def check_messages(messages: Any) -> None:
    example = 'such as {"role": "user", "content": "Hello"}'
    if not isinstance(messages, list | tuple) or not messages:
        raise ValueError(f"A chat is a list of one message or more, {example}.")
    for number, message in enumerate(messages, 1):
        if not isinstance(message, Mapping) or not isinstance(message.get("content"), str):
            raise ValueError(f"Message {number} needs a role, and text as its content, {example}.")
        if (role := message.get("role")) not in ROLES:
            raise ValueError(f"Message {number}'s role is {role!r}, not system, user or assistant.")


def rendered(source: str, **variables: Any) -> str:
    try:
        return str(compiled(source).render(variables))
    except Exception as error:  # a template is a program, and can fail in any way
        raise ValueError(f"The chat template cannot be followed: {error}") from None


@cache
def compiled(source: str) -> Any:
    """With the settings that `transformers` gives it."""
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    def refuse(reason: str) -> NoReturn:
        raise ValueError(reason)

    sandbox = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    source = re.sub(r"({%-?\s*(end)?)generation", r"\1with", source)  # a tag that prints nothing
    return sandbox.from_string(source, {"raise_exception": refuse})
