"""The reader's own model, as part 4 lends it to other pages."""

from ...language import folders, saving
from ...language.gpt import GPT
from ...ui.store import Store
from ...ui.work import CARDS, FILES, card_in

PAGE, LATEST_MODEL = "gpt", "train/model"  # the id of an item, or from version 0.1.0 a zip
MODEL = "my-gpt.zip"  # among an item's files


async def readers_model(store: Store) -> GPT | None:
    """The one that they last trained or opened. None if there is none, or it is damaged."""
    content = await store.borrow(PAGE, LATEST_MODEL)
    if isinstance(content, str):
        card = card_in(content, await store.borrow(PAGE, CARDS + content))
        key = card.files.get(MODEL) if card and not card.deleted else None
        content = await store.borrow(PAGE, f"{FILES}{key}")
    try:
        return saving.from_files(folders.unzipped(content)) if isinstance(content, bytes) else None
    except folders.Unreadable:
        return None
