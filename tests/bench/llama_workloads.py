"""Times our Llama. The benchmark also runs this file in the browser, so it stands alone."""

from itertools import islice
from time import perf_counter


def our_speeds(llama, tokens, length):
    """Tokens a second: reading these from nothing, and then choosing and writing `length` more."""
    reader = llama.reader()
    reader.die([tokens[0] ^ 1])  # so that the cache holds none of them
    began, rolls = perf_counter(), reader.rolling(tokens, 0, None, 1.0)
    first, _ = next(rolls)
    read = perf_counter()
    rest = [token for token, _ in islice(rolls, length)]
    return {
        "reading": len(tokens) / (read - began),
        "writing": length / (perf_counter() - read),
        "text": llama.tokenizer.decode([first, *rest]),
    }
