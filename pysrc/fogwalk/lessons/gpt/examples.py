"""The code that each cell starts with. Edits are stored under these names, so keep them."""

from ...cells.example import Example

TRAINING = """\
from fogwalk import GPT, Adam, Tokenizer
from fogwalk import fit, passages

text = 20 * (
    "This is the cat that killed the rat\\n"
    "that ate the malt that lay in the house\\n"
    "that Jack built.\\n"
)
context = 24

letters = Tokenizer.letters(text)
points = passages(letters.encode(text), context)
gpt = GPT(letters, context, width=32)
adam = Adam(gpt.parameters(), rate=0.005)
fit(gpt, points, adam, 300, batch_size=16)

print(gpt.write("This", 180, temperature=0.5, seed=0))"""

WRITING = """\
def write(chances, prompt, count):
    tokens = list(prompt)
    for _ in range(count):
        die = chances(prompt)
        best = 0  # change this
        tokens.append(best)
    return tokens

def toy(tokens):  # it counts 0, 1, 2, 0, 1...
    die = [0.1, 0.1, 0.1]
    die[(tokens[-1] + 1) % 3] = 0.8
    return die

write(toy, [0], 5)"""

EXAMPLES = {
    "training": Example("training a GPT", TRAINING),
    "writing": Example("the writing loop", WRITING, f"{__package__}.exercises:check_writing"),
}

ELSEWHERE = """\
from transformers import pipeline

write = pipeline("text-generation", "my-gpt")
print(write("")[0]["generated_text"])"""
