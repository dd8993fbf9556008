"""`fogwalk train`."""

from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import Any

from ..compiler.divergence import worse_than_guessing
from ..compiler.fitting import stretches, with_progress_bar
from ..engine.interrupts import uninterrupted
from ..language import folders, saving
from ..language.limits import count_knobs
from ..language.recipe import OtherText, Recipe, TextRun
from ..language.reciting import RECITED_TOKENS, share_recited
from .sources import text_of
from .terminal import command_line, one_interrupt, outliving_its_readers

SECONDS_BETWEEN_SAVES = 60  # the most that a power cut can lose
WIDE_GAP = 0.5  # between the two losses, which is worth a word
RECITING = 0.1  # of the passages tried


def train(
    files: list[Path],
    out: Path,
    resume: bool,
    start: str | None,
    encoding: str | None,
    **choices: Any,
) -> None:
    given = {name: choice for name, choice in choices.items() if choice is not None}
    with outliving_its_readers(), folders.claim(out):
        if resume:
            run = resumed(files, encoding, out, given)
        else:
            require_free(out)
            run = started(files, encoding, start, given)
        announce(run)
        losses, steps = take_steps(run, out), run.recipe.steps
        if run.optimizer.steps < steps:
            print(f"Saved {out} at step {run.optimizer.steps:,} of {steps:,}. To carry on:")
            again = ["fogwalk", "train", *files, "--out", out, "--resume"]
            print(" ", command_line(again + (["--encoding", encoding] if encoding else [])))
            raise KeyboardInterrupt
        try:
            report(run, fmean(losses))
        finally:
            print(f"Saved {out}. To see it write:")
            print(" ", command_line(["fogwalk", "write", out]))


def require_free(out: Path) -> None:
    if taken := folders.occupied(out):
        if folders.is_ours(out):
            raise ValueError(f"{out} already holds a model. Add --resume, or choose another --out.")
        raise ValueError(f"{taken[0]} already exists, and is left alone. Choose another --out.")


def started(
    files: list[Path], encoding: str | None, start: str | None, given: dict[str, Any]
) -> TextRun:
    if not start:
        Recipe(**given).check()
        return TextRun.start(text_of(files, encoding), Recipe(**given))
    gpt = saving.from_files(folders.read(start))
    recipe = Recipe(**given).with_sizes_of(gpt)
    require_followed(given, recipe, "The sizes are those of the model in --from, so leave out")
    return TextRun.start(text_of(files, encoding), recipe, gpt)


def resumed(files: list[Path], encoding: str | None, out: Path, given: dict[str, Any]) -> TextRun:
    if not folders.occupied(out):
        raise ValueError(f"There is no saved model at {out}. To start one, leave out --resume.")
    saved = folders.read(out)
    try:
        run = TextRun.resume(text_of(files, encoding), saved, given.get("steps"))
    except OtherText as error:
        advice = command_line(["--from", out, "--out", "NEW"])
        raise ValueError(f"{error} To go on with this one, replace --resume by {advice}.") from None
    require_followed(given, run.recipe, "Only --steps can change on --resume, not")
    if run.optimizer.steps >= run.recipe.steps:
        raise ValueError(f"{out} has had {run.optimizer.steps:,} steps. For more, raise --steps.")
    return run


def require_followed(given: dict[str, Any], recipe: Recipe, complaint: str) -> None:
    for name, choice in given.items():
        if choice != getattr(recipe, name):
            raise ValueError(f"{complaint} --{name.replace('_', '-')}.")


def announce(run: TextRun) -> None:
    run.trainer.run(0)  # compiles, which may refuse the sizes
    gpt, tokens = run.gpt, sum(map(len, run.tokens.learned))
    knobs = count_knobs(len(gpt.tokenizer), gpt.context, gpt.width, len(gpt.blocks))
    print(
        f"Training {knobs:,} knobs on {tokens:,} tokens of {len(gpt.tokenizer):,} kinds. "
        "Ctrl+C saves and stops."
    )


def take_steps(run: TextRun, out: Path) -> deque[float]:
    """Returns the last losses. However it ends, the last healthy step is saved."""
    left = run.recipe.steps - run.optimizer.steps
    worst_loss = worse_than_guessing(len(run.gpt.tokenizer))
    losses = deque[float](maxlen=min(100, 1 + run.recipe.steps // 10))
    with suppress(KeyboardInterrupt), one_interrupt():
        saved_at = save(run, out)  # better to find out now that it cannot be written
        try:
            with (
                closing(stretches(run.trainer, left, worst_loss=worst_loss)) as steps,
                closing(with_progress_bar(steps, left)) as shown,
            ):
                for stretch in shown:
                    losses += stretch
                    if monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                        with uninterrupted():
                            run.trainer.store()
                        saved_at = save(run, out)
        finally:
            save(run, out)
    return losses


def save(run: TextRun, out: Path) -> float:
    """Returns when."""
    with uninterrupted():
        folders.write(run.files(), out)
    return monotonic()


def report(run: TextRun, training: float) -> None:
    held_back = run.held_back_loss()
    print(f"Training loss {training:.3f}, held-back loss {held_back:.3f}.")
    if held_back < training + WIDE_GAP:
        return
    if (share := share_recited(run.gpt, run.tokens.learned, run.text)) >= RECITING:
        print(
            f"It is learning this text by heart: started on a passage, it wrote the next "
            f"{RECITED_TOKENS} tokens exactly in {share:.0%} of tries. Try a longer text, or fewer "
            "--steps."
        )
    elif run.recipe.hold_back == "end":
        print("The end of the text may be unlike the rest. Try --hold-back spread.")
    else:
        print("It does much worse on what it has not seen. A longer text would narrow the gap.")
