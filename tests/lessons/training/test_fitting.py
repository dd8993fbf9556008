"""Each thing that the chapter on overfitting claims."""

from itertools import pairwise
from statistics import mean

import pytest

from fogwalk.lessons.learning.valley.taxi import RIDES, Taxi
from fogwalk.lessons.training import town
from fogwalk.lessons.training.fitting import cures, curve

KMS = town.DISTANCES.spread(200)


def fares(fit):
    return [curve.guess(fit.knobs, km) for km in KMS]


def turns(fit):
    rises = [b > a for a, b in pairwise(fares(fit))]
    return sum(a != b for a, b in pairwise(rises))


def test_no_bends_is_part_ones_best_line(trip):
    line, taxi = trip.overfit.fits[0], Taxi(RIDES)
    assert line.train_loss == pytest.approx(taxi.floor)
    assert fares(line) == pytest.approx([Taxi.guess(*taxi.best, km) for km in KMS])


def test_each_bend_fits_the_rides_better_and_six_fit_new_ones_worst(trip):
    fits = trip.overfit.fits
    assert all(b.train_loss <= a.train_loss for a, b in pairwise(fits))
    assert all(turns(fit) <= bends for bends, fit in enumerate(fits))
    assert turns(fits[6]) == 6 and fits[6].train_loss < 1e-12
    assert trip.overfit.best_stop == 0 and fits[6].test_loss > 3 * fits[0].test_loss
    assert curve.guess(fits[6].knobs, 2.0) < curve.guess(fits[6].knobs, 1.55) - 1.5


def test_held_back_rides_are_new_and_as_noisy_as_the_towns():
    new = town.held_back()
    assert not set(new) & set(town.rides(128))
    assert mean((paid - town.meter(km)) ** 2 for km, paid in new) == pytest.approx(0.36, abs=0.03)
    assert [paid for _, paid in town.rides(8)] == pytest.approx([paid for _, paid in RIDES])


def test_the_chart_keeps_the_answer_until_the_reader_has_been_there(trip):
    trip.act("perfect_fit.predict", "better")
    assert len(trip.overfit.charted) == 1 and not trip.perfect_fit.finding
    trip.act("perfect_fit.run")
    assert "Not this time" in trip.perfect_fit.reply()
    assert trip.perfect_fit.finding.option == "worse"
    trip.act("overfit.turn", 2)
    assert len(trip.overfit.charted) == 7


@pytest.mark.parametrize("seed", range(12))
def test_more_rides_close_the_gap_at_the_noises_floor(seed):
    few, *_, many = cures.with_more_rides(town.TRAFFIC, seed)
    assert few.train_loss < 1e-9 and many.train_loss > 0.2
    assert many.test_loss == pytest.approx(town.TRAFFIC**2, abs=0.09)
    assert abs(many.test_loss - many.train_loss) < (few.test_loss - few.train_loss) / 2


def test_with_no_noise_eight_rides_are_plenty():
    for fit in cures.with_more_rides(0.0, 3):
        assert fit.test_loss < 1e-12 and max(map(abs, fit.knobs[1:-1])) < 1e-6


def test_seeds_matter_much_less_with_many_rides():
    def disagreement(stop):
        curves = [fares(cures.with_more_rides(town.TRAFFIC, seed)[stop]) for seed in range(6)]
        return mean(max(column) - min(column) for column in zip(*curves, strict=True))

    assert disagreement(0) > 1.5 and disagreement(-1) < 0.45


def test_the_walk_finds_the_shape_first_and_ends_at_the_closed_form(trip):
    fits, best = trip.stopping.fits, trip.stopping.best_stop
    assert all(b.train_loss < a.train_loss for a, b in pairwise(fits))
    assert all(b.test_loss < a.test_loss for a, b in pairwise(fits[: best + 1]))
    assert all(b.test_loss > a.test_loss for a, b in pairwise(fits[best:]))
    assert fits[best].test_loss < 1.1 * trip.overfit.fits[0].test_loss
    assert fits[best].knobs[0] > 0.5 * fits[-1].knobs[0]  # the line
    assert abs(fits[best].knobs[6]) < 0.05 * abs(fits[-1].knobs[6])  # the finest ripple
    assert fits[-1].knobs == pytest.approx(trip.overfit.fits[6].knobs, abs=0.01)


@pytest.mark.parametrize("kind", ["L1", "L2"])
def test_a_penalty_helps_until_it_flattens_the_line(trip, kind):
    trip.act("penalty.choose_kind", kind)
    none, *_, hardest = fits = trip.penalty.fits
    best = fits[trip.penalty.best_stop]
    assert best.test_loss < none.test_loss / 3 and hardest.test_loss > 2 * best.test_loss
    assert max(fares(hardest)) - min(fares(hardest)) < 0.2
    assert hardest.knobs[-1] == pytest.approx(mean(paid for _, paid in RIDES), abs=0.01)


def test_l1_switches_weights_off_and_l2_never_does():
    assert all(all(fit.knobs) for fit in cures.penalised("L2"))
    line, *ripples, _ = cures.penalised("L1")[cures.PENALTY_RATES.index(0.3)].knobs
    assert line > 1 and ripples == [0] * 6


@pytest.mark.parametrize("seed", range(6))
def test_dropout_halves_the_held_back_loss(trip, seed):
    figure, ends = trip.dropout, []
    figure.seed = seed
    for share in "50%", "0%":
        trip.act("dropout.choose_share", share)
        trip.act("dropout.train")
        trip.play_out()
        ends.append(figure.run.now)
    silenced, plain = ends
    assert silenced.test_loss < plain.test_loss / 2 and silenced.train_loss > 3 * plain.train_loss
    assert plain.test_loss > 1.5 * min(moment.test_loss for moment in figure.run.history)
    assert silenced.measures["accuracy"] == pytest.approx(plain.measures["accuracy"], abs=0.05)
    assert f"{plain.test_loss:.2f} with 0%; {silenced.test_loss:.2f} with 50%" in figure.status()
