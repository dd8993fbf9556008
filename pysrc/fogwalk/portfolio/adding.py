"""Adds a work file's records to a page's. Nothing that is there already changes."""

from ..ui.store import Store
from ..ui.work import LABELS, MOST_BYTES, Card, Collection, Files, Label, key_of
from .sections import PLACE, Section, figure_of, labels_in, on_page, summary


def fits(section: Section, records: Files) -> bool:
    """Whether they can be added with no item making way."""
    new = (record for name, record in records.items() if section.store.get(name) != record)
    return section.work.size + sum(map(len, new)) <= MOST_BYTES


def add(section: Section, records: Files) -> None:
    theirs = Collection(Store(records))
    for card in reversed(theirs.cards()):
        add_item(section.work, card, theirs.files(card))
    add_to_page(section, on_page(records))


def add_item(work: Collection, card: Card, files: Files) -> None:
    """It keeps its id if it can, as the page may name it. The file's own hashes are not trusted."""
    twin = work.everything.get(card.id)
    if twin and work.is_whole(twin) and work.files(twin) == files:
        work.undelete(card.id)
    elif twin:
        work.put_aside(card.figure, card.label, files, card.changed)
    else:
        work.write(card._replace(files={name: key_of(files[name]) for name in files}), files)


def add_to_page(section: Section, records: Files) -> None:
    """Where both have something, ours stays on the page, and their whole page is put aside."""
    ours = section.on_page()
    clashes = {name for name in records if ours.get(name, records[name]) != records[name]} - {PLACE}
    disputed = set(map(figure_of, clashes))
    for name in records.keys() - ours.keys():
        if not (name.startswith(LABELS) and figure_of(name) in disputed):
            section.store.put(name, records[name])
    if clashes:
        effort = sum(label.effort for label in labels_in(records).values()) + len(records)
        label = Label("Everything on the page, from a file", summary(records), effort)
        section.work.put_aside("", label, records)
