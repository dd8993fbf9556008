"""ChatGPT's vocabulary, o200k_base, laid out so that a page can read a line of it in each frame.

The first line is the pattern that finds words. The rest are its pieces in order, in base 64.
"""

from base64 import b64encode

from fogwalk.language.tokenizer import Tokenizer
from fogwalk.publish.files import Tree
from fogwalk.publish.packages import from_npm, once

PACKAGE = "js-tiktoken@1.0.21", "3b1f24b185565ca9a8d8f51466dfc4f99d67f1f05bc009258710ddb7a8d810fa"
TO_A_LINE = 4000


def build() -> Tree:
    def make() -> Tree:
        real = Tokenizer.from_tiktoken(from_npm(*PACKAGE)["dist/ranks/o200k_base.js"].decode())
        pieces = list(map(b64encode, real.numbers))  # without the markers, which no text gives
        lines = [b" ".join(pieces[at : at + TO_A_LINE]) for at in range(0, len(pieces), TO_A_LINE)]
        return {"o200k_base.txt": b"\n".join([real.pattern.encode(), *lines])}

    return once(__file__, make)
