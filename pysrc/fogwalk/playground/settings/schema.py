"""One table of settings. The controls, their validation and the link are all made from it."""

from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from ...ui.refusal import Refusal, quoted
from .kinds import FLAG, MOST_LAYERS, SEED, SHAPE, Kind, choice, number, several
from .parts import ACTIVATIONS, CLASS_PATTERNS, FEATURES, NUMBER_PATTERNS, OPTIMIZERS

MOST_POINTS, MOST_INPUTS, MOST_CLASSES = 10_000, 1000, 20

PUBLIC_DATA = {"penguins": "Penguins", "digits": "Digits"}
TABLES = ("penguins", "table")  # their target decides the problem type
MEASURED = "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"
PENGUIN_COLUMN = choice({name: name for name in ("species", "island", *MEASURED, "sex", "year")})
PROBLEM = choice({"classification": "Classification", "regression": "Regression"})
CLASS_DATA = choice(CLASS_PATTERNS | PUBLIC_DATA | {"drawn": "Draw", "table": "Your table"})
NUMBER_DATA = choice(NUMBER_PATTERNS | {"penguins": "Penguins", "table": "Your table"})
DATA_LABELS = {**CLASS_DATA.menu, **NUMBER_DATA.menu}
POINTS = number(10, MOST_POINTS, "auto 20 50 100 200 500 1000 2000 5000 10000", True, "auto")
ACTIVATION = choice({key: part.label for key, part in ACTIVATIONS.items()})
OPTIMIZER = choice({key: part.label for key, part in OPTIMIZERS.items()})
RATE = number(0.00001, 10, "0.00001 0.0001 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10")
PENALTY = choice({"none": "None", "L1": "L1", "L2": "L2"})
PENALTY_RATE = number(0, 10, "0 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10")
DROPOUT = number(0, 0.9, "0 0.05 0.1 0.2 0.3 0.5 0.8")
BATCH = number(1, MOST_POINTS, whole=True, word="all")
LOSS = choice({"squared": "Squared error", "crossEntropy": "Cross-entropy"})
SPEED = choice({"normal": "An epoch a frame", "max": "Flat out"})


class Changes(IntEnum):
    """How deep a change of setting goes. A run carries on through the first two."""

    LOOKS = 0
    TRAINING = 1
    NETWORK = 2
    DATA = 3


LOOKS, TRAINING, NETWORK, DATA = Changes


class Setting(NamedTuple):
    key: str  # in a link
    label: str
    kind: Kind
    changes: Changes


def feature(key: str) -> Setting:
    return Setting(key, FEATURES[key].label, FLAG, NETWORK)


def flag(key: str, label: str, changes: Changes = LOOKS) -> Setting:
    return Setting(key, label, FLAG, changes)


# fmt: off
class Settings(NamedTuple):
    problem: Annotated[str, Setting("problem", "Problem type", PROBLEM, DATA)] = "classification"
    class_data: Annotated[str, Setting("dataset", "Data", CLASS_DATA, DATA)] = "circle"
    number_data: Annotated[str, Setting("regDataset", "Data", NUMBER_DATA, DATA)] = "reg-plane"
    noise: Annotated[float, Setting("noise", "Noise", number(0, 80), DATA)] = 0
    points: Annotated[int | Literal["auto"], Setting("points", "Points", POINTS, DATA)] = "auto"
    seed: Annotated[str, Setting("seed", "Seed", SEED, DATA)] = "0"
    penguin_target: Annotated[str, Setting("target", "Target", PENGUIN_COLUMN, DATA)] = "species"
    penguin_columns: Annotated[  # the first two are across and up; none means all
        tuple[str, ...], Setting("columns", "Columns", several(PENGUIN_COLUMN), DATA)] = ()

    train_share: Annotated[
        float, Setting("percTrainData", "Share to learn from", number(10, 100), NETWORK)] = 50
    x: Annotated[bool, feature("x")] = True
    y: Annotated[bool, feature("y")] = True
    x_squared: Annotated[bool, feature("xSquared")] = False
    y_squared: Annotated[bool, feature("ySquared")] = False
    x_times_y: Annotated[bool, feature("xTimesY")] = False
    sin_x: Annotated[bool, feature("sinX")] = False
    sin_y: Annotated[bool, feature("sinY")] = False
    shape: Annotated[
        tuple[int, ...], Setting("networkShape", "Hidden layers", SHAPE, NETWORK)] = (4, 2)
    activation: Annotated[str, Setting("activation", "Activation", ACTIVATION, NETWORK)] = "tanh"
    loss: Annotated[str, Setting("loss", "Loss", LOSS, NETWORK)] = "squared"
    from_zero: Annotated[bool, flag("initZero", "Start every knob at zero", NETWORK)] = False
    weight_seed: Annotated[str, Setting("weightSeed", "Starting weights", SEED, NETWORK)] = ""

    rate: Annotated[float, Setting("learningRate", "Learning rate", RATE, TRAINING)] = 0.03
    batch_size: Annotated[
        int | Literal["all"], Setting("batchSize", "Batch size", BATCH, TRAINING)] = 10
    optimizer: Annotated[str, Setting("optimizer", "Optimizer", OPTIMIZER, TRAINING)] = "sgd"
    penalty: Annotated[str, Setting("regularization", "Regularization", PENALTY, TRAINING)] = "none"
    penalty_rate: Annotated[
        float, Setting("regularizationRate", "Regularization rate", PENALTY_RATE, TRAINING)] = 0
    dropout: Annotated[float, Setting("dropout", "Dropout", DROPOUT, TRAINING)] = 0

    speed: Annotated[str, Setting("speed", "Speed", SPEED, LOOKS)] = "normal"
    stops_when_level: Annotated[bool, flag("autoStop", "Stop when the loss levels off")] = False
    shows_test_data: Annotated[bool, flag("showTestData", "Show test data")] = False
    discretize: Annotated[bool, flag("discretize", "Discretize output")] = False
    hides_text: Annotated[bool, flag("hideText", "Hide the explanations")] = False

    hidden: frozenset[str] = frozenset()  # controls, by the names in HIDEABLE
    question: str = ""
    chosen_problem: str = ""  # by the reader or the link; with none, a table's target decides
# fmt: on

    @property
    def source(self) -> str:
        """Which data: a key of DATA_LABELS."""
        return self.number_data if self.problem == "regression" else self.class_data

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(key for key in FEATURES if self.at(key))

    def at(self, key: str) -> object:
        """The value for a link's key."""
        return getattr(self, FIELDS[key])

    def with_values(self, **by_key: object) -> "Settings":
        values: dict[str, Any] = {FIELDS[key]: value for key, value in by_key.items()}
        return self._replace(**values)

    def penalty_for(self, name: str) -> float:
        return self.penalty_rate if self.penalty == name else 0


_DECLARED: dict[str, Setting] = {
    field: hint.__metadata__[0]
    for field, hint in get_type_hints(Settings, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
SETTINGS = {setting.key: setting for setting in _DECLARED.values()}
FIELDS = {setting.key: field for field, setting in _DECLARED.items()}
CHOICE_OF_DATA = ("problem", "dataset", "regDataset")
NEVER_HIDDEN = ("regDataset", "target", "columns", "networkShape", "hideText")
HIDEABLE = [
    *(key for key in SETTINGS if key not in NEVER_HIDDEN),
    *("playButton", "stepButton", "resetButton", "numHiddenLayers"),
    *(f"numNodes{layer + 1}" for layer in range(MOST_LAYERS)),
]

DEFAULTS = Settings()
ROOMY_SHAPE = (8,)  # the default's two neurons are too few for many columns or classes
FOR_PENGUINS = Settings(shape=ROOMY_SHAPE, shows_test_data=True)
FOR_DIGITS = Settings(train_share=80, shape=(32,), activation="relu", rate=0.1, batch_size=20)
FOR_DIGITS = FOR_DIGITS._replace(penalty="L2", penalty_rate=0.001)  # it clears the weights' noise


def defaults_for(source: str) -> Settings:
    return {"penguins": FOR_PENGUINS, "digits": FOR_DIGITS}.get(source, DEFAULTS)


def moved_to(new: Settings, old_source: str) -> Settings:
    """What the reader left as it was for the old data takes the new data's default."""
    before, after = defaults_for(old_source), defaults_for(new.source)
    untouched = [key for key in differences(before, after) if new.at(key) == before.at(key)]
    return new.with_values(**{key: after.at(key) for key in untouched})


def with_source(settings: Settings, source: str) -> Settings:
    if source == settings.source:
        return settings
    if settings.source in TABLES:
        keys = ["dataset", "regDataset", "target", "columns"]
        if source != "table" and settings.shape == ROOMY_SHAPE:
            keys.append("networkShape")
        settings = settings.with_values(**{key: DEFAULTS.at(key) for key in keys})
    if source in TABLES:
        return settings._replace(class_data=source, number_data=source)
    chosen = settings.chosen_problem if "problem" in settings.hidden else ""
    if source in NUMBER_PATTERNS:
        return settings._replace(problem="regression", number_data=source, chosen_problem=chosen)
    return settings._replace(problem="classification", class_data=source, chosen_problem=chosen)


def read_setting(key: str, text: str, name: str = "") -> object:
    setting = SETTINGS[key]
    try:
        return setting.kind.read(text.strip())
    except (ValueError, KeyError):
        name = name or setting.label
        raise Refusal(f"{name} must be {setting.kind.allows}, not {quoted(text)}.") from None


def differences(a: Settings, b: Settings) -> list[str]:
    return [key for key in SETTINGS if a.at(key) != b.at(key)]


def hidden_differences(settings: Settings, asked: Settings) -> list[str]:
    """The settings that are not as a link `asked`, though it hides their controls."""
    keys = set(differences(settings, asked)) - {*CHOICE_OF_DATA} | {"dataset"}
    if settings.source == asked.source:
        keys.remove("dataset")
    hidden = {"networkShape" if name.startswith("num") else name for name in asked.hidden}
    return [setting.label for key, setting in SETTINGS.items() if key in keys & hidden]


def depth_of_change(a: Settings, b: Settings) -> Changes:
    return max([SETTINGS[key].changes for key in differences(a, b)], default=LOOKS)
