"""The row of buttons that starts and stops a walk.

None ever disappears or turns off, so the keyboard keeps its place.
"""

from ..ui.controls import button
from ..ui.markup import Html, join


def walk_buttons(name: str, walking: bool, label: str = "Walk") -> Html:
    """The first both starts and stops, through the action that its label names."""
    action = f"{name}.{label.lower()}"
    return join(
        button(label, action, class_="primary", aria_pressed=walking, data_toggles=True),
        button("Step", f"{name}.step"),
        button("Reset", f"{name}.reset"),
    )
