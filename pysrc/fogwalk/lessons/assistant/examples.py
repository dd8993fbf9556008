"""The code that each cell starts with. Edits are stored under these names, so keep them."""

from ...cells.example import Example

REWARDING = """\
from fogwalk import GPT, Adam, Tokenizer
from fogwalk import reinforce

letters = Tokenizer.letters("abcdefgh>")
gpt = GPT(letters, context=8, width=16)

def reward(prompt, reply):
    return reply.count("ab")

print("Before:", gpt.write(">", 8, seed=0))
adam = Adam(gpt.parameters(), rate=0.01)
means = reinforce(gpt, [">"], reward, adam,
                  rounds=60, tries=32)
print("After: ", gpt.write(">", 8, seed=0))
print("Reward:", means[0], "to", means[-1])"""

WEIGHING = """\
def loss(rewards, surprises):
    mean = 0  # change this
    weights = rewards  # and this
    total = 0
    for weight, surprise in zip(weights, surprises):
        total += surprise  # and this
    return total

loss([1, 0, 0, 1], [2.0, 0.5, 1.0, 3.0])"""

EXAMPLES = {
    "rewarding": Example("learning from a reward", REWARDING),
    "weighing": Example("the weighted loss", WEIGHING, f"{__package__}.exercises:check_weighing"),
}
