"""Playground runs of every kind, to save and to export."""

from harness.playground import BIRDS, do, open_page, train

AWKWARD = BIRDS.replace("Gentoo", "x'); 1/0 #\\").replace("Mass", "{0} '''")
HOUSES = "a,b,c\n" + "".join(f"{n * 37 % 101},{n * 900},{n * n * 50}\n" for n in range(3, 60))
WIDE = "\n".join(
    ",".join([*(str((n * k * k + k) % 23 / 4) for k in range(1, 121)), "abc"[n % 3]])
    for n in range(1, 40)
)
EXPERIMENTS = [
    ("dataset=spiral&sinX=true&sinY=true&xTimesY=true&optimizer=momentum", None),
    ("loss=crossEntropy&activation=sigmoid&xSquared=true&ySquared=true&optimizer=rmsprop", None),
    ("networkShape=&regularization=L1&regularizationRate=0.03&batchSize=all", None),
    ("activation=relu&optimizer=adam&batchSize=7&learningRate=0.003", AWKWARD),
    ("activation=linear&regularization=L2&regularizationRate=0.03", HOUSES),
    ("dataset=penguins&xTimesY=true", None),
    ("dataset=penguins&target=body_mass_g&columns=sex,species,flipper_length_mm", None),
    ("networkShape=32", WIDE),
    (
        "networkShape=8,4&dropout=0.2&optimizer=adam&regularization=L1&regularizationRate=0.001",
        None,
    ),
]


def trained_on(link, table):
    page = open_page(link)
    if table:
        do(page, "exchange.paste", table)
    train(page, 15)
    return page


def shown_outputs(page):
    """The first points, in the data's own units and words, and what the page says of each."""
    run, columns = page.lab.run, page.lab.data.columns
    rows = [page.lab.data.row(row)[:-1] for row in run.task.order[:10]]
    order = run.plane.axes if len(columns) == 2 else range(len(columns))
    places = [
        [columns[n].shown(row[n]) if columns[n].categories else row[n] for n in order]
        for row in rows
    ]
    return places, [run.task.outputs(run.task.scores(run.model_now(), row)) for row in rows]
