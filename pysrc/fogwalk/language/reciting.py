"""Evidence that a model knows its text by heart. A gap between two losses has other causes too."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from .reading import reader_of
from .transformer import Transformer
from .writing import carry_on

TRIES, PROMPT_TOKENS, RECITED_TOKENS = 100, 24, 16


def share_recited(model: Transformer, learned: Sequence[Sequence[float]], text: str) -> float:
    """How often its likeliest tokens carry on a passage of the `learned` stretches exactly.

    Only words that are in the text once count, since any that are common could be a fair guess.
    """
    reader, random, recited = reader_of(model), Random(0), 0
    for stretch in random.choices(learned, [len(each) for each in learned], k=TRIES):
        start = random.randrange(max(len(stretch) - PROMPT_TOKENS - RECITED_TOKENS, 1))
        passage = list(map(int, stretch[start : start + PROMPT_TOKENS + RECITED_TOKENS]))
        prompt, wanted = passage[:PROMPT_TOKENS], passage[PROMPT_TOKENS:]
        written = islice(carry_on(reader, prompt, temperature=0), RECITED_TOKENS)
        if [*written] == wanted:
            recited += text.count(model.tokenizer.decode(wanted)) == 1
    return recited / TRIES
