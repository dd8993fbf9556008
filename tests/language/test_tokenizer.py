import json
from base64 import b64encode
from collections import Counter
from itertools import islice, pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fogwalk import Tokenizer
from fogwalk.language.byte_pairs import learn_merges, learn_merges_plainly
from fogwalk.language.words import GPT2_WORDS, split_words

TEXT = "the cat sat on the mat, and the café’s cat ate. 🙂🙃 " * 3
PIECES = Tokenizer.pieces(TEXT, 300)


def test_letters_are_numbered_in_order_and_give_the_text_back():
    tokenizer = Tokenizer.letters("banana🙂")
    assert (len(tokenizer), tokenizer.encode("nab🙂")) == (4, [2, 0, 1, 3])
    assert tokenizer.decode([2, 0, 1, 3]) == "nab🙂"


def test_what_has_no_token_is_named():
    with pytest.raises(ValueError, match="no token for 'z', 'é'"):
        Tokenizer.letters("abc").encode("aézz")
    for token in -1, 3:
        with pytest.raises(ValueError, match=f"from 0 to 2, not {token}"):
            Tokenizer.letters("abc").decode([token])
    with pytest.raises(ValueError, match="empty"):
        Tokenizer.letters("")
    for size in 255, 10**6, 300.5:
        with pytest.raises(ValueError, match="from 256 pieces"):
            Tokenizer.pieces(TEXT, size)


@given(st.text(st.characters() | st.sampled_from("the cat\r\n\ud83d")))
def test_pieces_give_any_text_back(text):
    assert PIECES.decode(PIECES.encode(text)) == text


def merged(word, left, right):
    result = []
    for piece in word:
        if result[-1:] == [left] and piece == right:
            result[-1] = left + right
        else:
            result.append(piece)
    return result


@given(st.text("ab é", max_size=80))
def test_learning_and_encoding_agree_with_counting_everything_afresh(text):
    words = [[bytes([byte]) for byte in word.encode()] for word in split_words(text)]

    def pairs():
        return Counter(pair for word in words for pair in pairwise(word))

    tokenizer = Tokenizer.pieces(text)
    for done, (left, right, times) in enumerate(learn_merges(text), 1):
        assert pairs()[left, right] == times == max(pairs().values())
        assert tokenizer.halves(255 + done) == [left, right]
        words = [merged(word, left, right) for word in words]
        tokens = tokenizer.after(done).encode(text)
        assert [*map(tokenizer.piece, tokens)] == [piece for word in words for piece in word]
    assert max(pairs().values(), default=0) < 2


@given(st.text("ab é\n", max_size=120))
@example(TEXT)
def test_the_quick_learner_makes_the_plain_ones_merges(text):
    assert list(learn_merges(text)) == list(learn_merges_plainly(text))


def test_whole_words():
    text = "The cat (a big one) didn’t sit.\nDid it?"
    tokenizer = Tokenizer.words(text)
    assert [cut.characters for cut in tokenizer.cut("cat  didn’t.")] == ["cat", "didn’t", "."]
    assert tokenizer.decode(tokenizer.encode(text)) == text
    with pytest.raises(ValueError, match="no token for 'dog'"):
        tokenizer.encode("The dog")


@pytest.mark.parametrize(
    ("known", "typed", "meant"),
    [
        ("‘’“”", "\"didn't\" 'a'", "“didn’t” ‘a’"),
        ("’", "'a'", "’a’"),
        ("'\"", "“didn’t”", '"didn\'t"'),
        ("'’", "' ’", "' ’"),
        ("a", "'“", "'“"),
    ],
)
def test_quotes_stand_in_for_each_other(known, typed, meant):
    assert Tokenizer.letters(known).with_known_quotes(typed) == meant
    assert PIECES.with_known_quotes(typed) == typed


def test_one_very_long_word_is_quick_and_exact():
    text = "acgt" * 10_000 + "a" * 10_001
    tokenizer = Tokenizer.pieces(text, 270)
    assert tokenizer.decode(tokenizer.encode(text)) == text
    assert next(islice(learn_merges(text), 1, None)).times >= 10_000


def test_words_are_split_by_unicode_category():
    words = ["Él", "'s", " naïve", " ٣٤", "日本", "!…", " ", " x", "\xa0", "y", "\x1c"]
    assert split_words("".join(words)) == words


def test_a_piece_may_be_part_of_a_character():
    single_bytes = PIECES.after(0)
    assert single_bytes.cut("aé") == [(97, "a", True), (0xC3, "é", False), (0xA9, "é", False)]
    assert (single_bytes.show(0xC3), single_bytes.decode([0xC3])) == ("\\xc3", "�")


def test_a_vocabulary_in_js_tiktokens_format():
    ranks = " ".join(b64encode(piece).decode() for piece in PIECES.vocabulary)
    table = {"pat_str": GPT2_WORDS, "special_tokens": {"<end>": 400}, "bpe_ranks": f"! 0 {ranks}"}
    tokenizer = Tokenizer.from_tiktoken(f"export default {json.dumps(table)};")
    assert tokenizer.encode(TEXT + "<end>") == PIECES.encode(TEXT + "<end>")
    assert tokenizer.decode([400]) == "<end>"
