"""Step 3."""

from ....cells.example import Names
from .drawing import Picture, grid
from .judging import UNFINISHED, demand, own

TEXTS = "Round the rugged rock,\nthe ragged Rascal ran! ", "été à Zürich, 12°"


def check(names: Names) -> str:
    Tokenizer = own("Tokenizer", names, "text")
    for text, tokenizer in [(text, Tokenizer(text)) for text in TEXTS]:
        letters = getattr(tokenizer, "letters", None)
        demand(letters is not ..., UNFINISHED)
        is_list = isinstance(letters, list | tuple | str)
        demand(is_list, "`self.letters` should be a list, since a set has no places to count.")
        check_letters(list(letters or ()), text)
        for sample in text[::-1], text[3:9], "":
            wanted = [sorted(set(text)).index(letter) for letter in sample]
            check_tokens(tokenizer.encode(sample), wanted, sample)
            back = tokenizer.decode(wanted)
            demand(back is not ..., UNFINISHED)
            demand(isinstance(back, str), '`decode` should give one string. Use `"".join(…)`.')
            demand(len(back) <= len(sample), "`decode` should put nothing between the letters.")
            demand(back == sample, "`decode` should give back just the text that was encoded.")
    return "Any text goes in, and comes out as it was."


def check_letters(letters: list[str], text: str) -> None:
    demand(all(len(x) == 1 for x in letters), "Each token is one character, and not a word.")
    lost = set(text) - set(letters)
    demand(not any(map(str.isupper, lost)), "Capitals are lost. They get tokens of their own.")
    demand(not any(map(str.isspace, lost)), "A space and a line end each need a token too.")
    demand(set(letters) == set(text), "List just the characters of the text that it is given.")
    demand(len(letters) == len(set(text)), "Some are listed twice. `set(text)` has each once.")
    demand(letters == sorted(letters), "Put the letters in order, with `sorted`.")


def check_tokens(got: object, wanted: list[int], sample: str) -> None:
    demand(got is not ..., UNFINISHED)
    demand(isinstance(got, list), "`encode` should give a list, in square brackets.")
    if got != wanted:
        demand(got != [token + 1 for token in wanted], "Count the places from 0, and not from 1.")
        demand(got != list(map(ord, sample)), "Those are Unicode’s numbers. Use your own list’s.")
    demand(got == wanted, "`encode` should give each character’s place in `self.letters`.")


def picture(names: Names) -> Picture:
    line = "to be or not"
    tokens = names["Tokenizer"](line).encode(line)
    return grid("Your tokens for a line. A dot is a space.", [tokens], ["token"], line)
