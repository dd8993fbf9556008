"""Part 5: from a GPT to an assistant."""
