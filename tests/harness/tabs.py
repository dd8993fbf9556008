"""Two tabs on one store, and the rule that nothing the reader made is lost."""

from fogwalk.ui.store import Store
from harness.cells import InlineHost
from harness.controls import controls, views


class TabStore(Store):
    """Writes to the one disk, and notes what the other tabs have yet to hear."""

    def __init__(self, disk, others):
        self.records, self.others, self.unheard = disk, others, []
        others.append(self)

    def put(self, name, record):
        super().put(name, record)
        for other in self.others:
            if other is not self:
                other.unheard.append(name)


def words_of(label):
    return label and (label.title, list(label.details))


class Tabs:
    """`pages` are the two tabs. `do` acts in one, and fails if that loses any work.

    Work may only grow: keep its title, with no less effort. Anything else must leave the old label
    in My work. `edits` start the addresses of actions that change work bit by bit, as typing does.
    """

    def __init__(self, make_page, data=None, edits=(), host=InlineHost, disk=None):
        self.disk, self.stores, self.edits = {} if disk is None else disk, [], tuple(edits)
        self.open = lambda store: make_page(host(store=store, data=data))
        self.pages = [self.open(TabStore(self.disk, self.stores)) for _ in range(2)]

    def settle(self):
        for page in self.pages:
            page.save()
        while any(page.host.store.unheard for page in self.pages):
            for page in self.pages:
                while page.host.store.unheard:
                    page.hear(page.host.store.unheard.pop(0))
                page.save()

    def in_hand(self):
        figures = (item for page in self.pages for item in page.open_figures())
        return [(name, label) for name, figure in figures if (label := figure.work_label())]

    def do(self, tab, *calls):
        """Each call is an action's address and arguments, or a function of the page."""
        before = self.in_hand()
        for call in calls:
            call(self.pages[tab]) if callable(call) else self.pages[tab].act(*call)
        self.settle()
        if any(not callable(call) and call[0].startswith(self.edits) for call in calls):
            return
        cards = self.pages[tab].host.work.cards(deleted_too=True)
        kept, after = [words_of(card.label) for card in cards], self.in_hand()
        for name, was in before:
            now = [label for other, label in after if other == name and label.title == was.title]
            grown = any(x.effort > was.effort or words_of(x) == words_of(was) for x in now)
            assert grown or words_of(was) in kept, f"{calls} lost {name}'s {was}"

    def reload(self, tab):
        def again(page):
            page.leave()
            self.stores.remove(page.host.store)
            self.pages[tab] = self.open(TabStore(self.disk, self.stores))

        self.do(tab, again)

    def wander(self, dice, turns, more=(), frame=lambda page: page.tick(0.1)):
        """Work any control that a view shows, or one of `more`: lists of calls for `do`."""
        for _ in range(turns):
            tab = dice.randrange(2)
            shown = list(controls(views(self.pages[tab]), dice))
            for _ in range(6):
                self.do(tab, *dice.choice(more if more and dice.random() < 0.5 else shown))
                self.do(dice.randrange(2), frame)
            if dice.random() < 0.1:
                self.reload(dice.randrange(2))
        self.assert_labels_match()

    def assert_labels_match(self):
        """Every item can be brought back in a new tab, and is then what its card says."""
        page = self.open(Store(self.disk))
        for card in page.host.work.cards(deleted_too=True):
            page.act("my_work.bring_back", card.id)
            assert not page.my_work.problem, card
            assert words_of(page.figures[card.figure].work_label()) == words_of(card.label)
