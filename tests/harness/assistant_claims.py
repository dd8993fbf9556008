"""What part 5 says will happen. Each function works a figure, and gives its claims by name."""

from fogwalk.lessons.assistant import cups, products
from fogwalk.lessons.assistant.dragons import STRANGERS, UNCOACHED
from fogwalk.lessons.assistant.figures.namer import names_in


def chat(visit):
    asked = "Where does Gale live?", "What does it eat?", "Tell me what Zog eats."
    home, food, own = map(visit.ask, asked)
    return {
        "it answers from the book": home == "It lives in the forest.",
        "it knows who it is": food == "It eats honey.",
        "it knows the reader's dragon": own == "It eats socks.",
        "it invents": visit.ask("Where does Kestrel live?").startswith("It lives in the"),
    }


def caution(visit):
    count = visit.train("caution", "choose", "0", "0.75", "0.99").count
    return {
        "with no refusals it invents": count("0", STRANGERS, "false") == 6,
        "it declines new strangers": count("0.75", STRANGERS, "declined") > 3,
        "and still answers": count("0.75", UNCOACHED, "right") > 3,
        "too many turn it away": count("0.99", UNCOACHED, "declined") >= 2,
    }


def thumbs(visit):
    figure = visit.train("thumbs")
    for name in figure.invented:
        visit.act("thumbs.rate:" + ("up" if "r" in name else "down"), name)
    first, *_, last = map(names_in, visit.train("thumbs").log)
    weights = figure.judge.weights
    return {
        "the judge finds the taste": max(weights, key=weights.get) == "r",
        "the taste spreads": "".join(last).count("r") > 1.5 * "".join(first).count("r"),
    }


def gaming(visit):
    figure = visit.train("gaming", "choose", "0", "1")
    loose, tight = map(figure.last_names, ("0", "1"))
    return {
        "it ends in a row of one letter": figure.commonest("0").count("l") >= 10,
        "a leash lowers the score": figure.scores("1")[-1] < figure.scores("0")[-1] / 2,
        "and keeps them names": len(set(tight)) > 24 > len(set(loose))
        and sum("lll" in name for name in tight) < 8,
    }


def working(visit):
    figure = visit.train("working", "choose", "at once", "working")
    is_right = figure.reply == cups.solution(cups.FIRST_PUZZLE, True)
    wrong = next(cup for cup in cups.CUPS if cup != cups.places(cups.FIRST_PUZZLE)[3])
    visit.act("working.point:3", wrong)
    return {
        "under 45% at once": figure.marks("at once")[-1] < 45,
        "over 95% with working": figure.marks("working")[-1] > 95 and is_right,
        "it follows a changed line": figure.written[2:]
        == cups.places([wrong, *cups.FIRST_PUZZLE[4:]])
        and figure.reply[-1] == figure.written[-1],
    }


def reward(visit):
    figure = visit.train("reward")
    (before, short), *_, (after, long) = figure.marks(figure.last)
    charged, brief = visit.train("reward", "set_price", "0.1").marks(figure.last)[-1]
    visit.act("reward.set_price", "0")
    return {
        "from under 50% to over 90%": before < 50 and after > 90,
        "its replies grow": short < 6 and long > 13,
        "at a price it guesses": charged < 50 and brief < 3,
        "a high rate wrecks it": "wrecked" in visit.train("reward", "set_rate", "0.1").status(),
    }


def calculator(visit):
    figure = visit.train("calculator")
    visit.act("calculator.set_broken", True)
    return {
        "hardly ever right alone": figure.results["alone"] < 0.1,
        "but shaped like a product": 100 <= int(figure.reply(products.ALONE).answer) < 10_000,
        "right with a calculator": figure.results["tool"] > 0.95,
        "it repeats a wrong result": figure.reply(products.WITH_TOOL).answer == "4001",
    }


def slant(visit):
    slanted, even = (visit.train("slant", "set_slant", n).dice for n in (17, 10))
    return {
        "the slant comes back": slanted["red"][0] > 0.7 and slanted["blue"][0] < 0.3,
        "an even book has none": all(0.4 < fierce < 0.6 for fierce, _ in even.values()),
    }


CLAIMS = (chat, caution, thumbs, gaming, working, reward, calculator, slant)
