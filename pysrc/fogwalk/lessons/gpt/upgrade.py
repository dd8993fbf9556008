"""Moves the models that version 0.1.0 stored into My work."""

import json
from contextlib import suppress

from ...language.recipe import Recipe
from ...ui.host import Host
from .keeping import CURRENT, FIGURE, item_files, label_of
from .learner import Text
from .saved import DAMAGE, history_in
from .settings import Settings, write_link

CARDS, FILES, TEXTS = "train/card/", "train/files/", "train/text/"
RECIPE = "steps", "blocks", "width", "heads", "context", "batch_size", "pieces", "rate", "seed"


def move_old_models(host: Host) -> None:
    """One that is too damaged to describe stays where it is, and so do the texts."""
    store = host.store
    for key in (name.removeprefix(CARDS) for name in store.names(CARDS)):
        with suppress(*DAMAGE):
            place = moved(host, key)
            if store.text(CURRENT) == key:
                store.put(CURRENT, place or None)
            store.put(CARDS + key, None)
            store.put(FILES + key, None)
    for name in [] if store.names(CARDS) else store.names(TEXTS):
        store.put(name, None)


def moved(host: Host, key: str) -> str:
    """Gives what CURRENT would hold for it."""
    old, model = json.loads(host.store.text(CARDS + key) or ""), host.store.get(FILES + key)
    record = host.store.get(f"{TEXTS}{old['text']}")
    if not isinstance(model, bytes):
        raise ValueError("Its knobs are missing.")
    content = record.decode("utf-8", "surrogatepass") if isinstance(record, bytes) else ""
    text = Text(old["name"], content, old["guessed"])
    recipe = Recipe(**dict(zip(RECIPE, old["recipe"], strict=True)), hold_back="end")
    progress = {name: old[name] for name in ("steps", "tokens", "history", "recent", "samples")}
    label = label_of(text, recipe, old["knobs"], history_in(progress, old["steps"])[-1])
    files = item_files(model, text, progress | {"counting": None})
    if not label:
        return write_link(Settings.of(recipe))
    return host.work.put_aside(FIGURE, label, files, made=old["time"]).id
