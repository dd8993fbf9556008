"""The reader's own text, and the models that they have put aside."""

from ....ui.figure import action, view
from ....ui.markup import Html, tag
from ....ui.work_list import work_list
from ..keeping import FIGURE
from .opening import Opening

BOX = "own/text"


class Own(Opening):
    still = True

    @action
    async def use_box(self) -> None:
        await self.paste(self.studio.host.store.text(BOX) or "")

    @view
    def models(self) -> Html:
        keeper = self.studio.keeper
        in_hand = [keeper.draft.card.id] if keeper.draft.card else []
        listed = work_list(keeper.work.cards(FIGURE, deleted_too=True), in_hand)
        return listed or tag("p", "Each model that you train will be listed here.", class_="muted")
