"""The penguins. Everyone has this table, so a link can say which of its columns to use."""

from ...ui.slicing import finish
from ..settings.schema import Settings
from .defaults import select_columns
from .selection import Selection
from .text import read_text


def read_penguins(content: bytes) -> Selection:
    return finish(select_columns(finish(read_text("Palmer penguins", content.decode()))))


def as_asked(penguins: Selection, settings: Settings) -> Selection:
    place = penguins.table.names.index
    usual = penguins.with_target(place(settings.penguin_target))
    inputs = [place(name) for name in settings.penguin_columns if name != settings.penguin_target]
    return usual._replace(inputs=tuple(sorted(inputs)), axes=tuple(inputs[:2])) if inputs else usual


def asking_for(wanted: Selection, penguins: Selection, settings: Settings) -> Settings | None:
    """None, if more was changed than a link can say."""
    names = wanted.table.names
    if wanted.table is not penguins.table:
        return None
    settings = settings._replace(penguin_target=names[wanted.target])
    for columns in (), dict.fromkeys(names[c] for c in (*wanted.axes, *wanted.inputs)):
        settings = settings._replace(penguin_columns=tuple(columns))
        if as_asked(penguins, settings) == wanted:
            return settings
    return None
