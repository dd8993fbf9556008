"""What the side trip Pictures claims, over the reader's first ten starts."""

from fogwalk import Array
from harness.pictures import OUR_SEED, judged, lesson, share_fooled, trained

SEEDS = range(10)


def test_filters_read_moved_digits_and_can_be_fooled():
    visit, held = lesson(), []
    for seed in SEEDS:
        dense, filters = (trained(visit, name, seed).marks for name in ("dense", "filters"))
        aimed, lucky = share_fooled(visit, "slopes"), share_fooled(visit, "luck")
        print(seed, dense, filters, aimed, lucky)
        reads = dense[0] > 90 and dense[4] < 40 and filters[0] >= 96 and filters[4] >= 90
        held.append((reads, aimed >= 0.9 and lucky <= 0.1))
    assert all(sum(claim) >= 9 for claim in zip(*held, strict=True))


def test_the_denoiser_draws_varied_digits_as_asked_that_are_no_copies():
    visit, held = lesson(), []
    for seed in SEEDS:
        trained(visit, "denoise", seed)
        print(seed, found := judged(visit))
        is_new = 0.7 < found.distance < 1 and found.least_distance > 1
        held.append(found.as_asked >= 0.9 and 0.5 < found.variety < 1 and is_new)
    assert sum(held) >= 9


def test_the_recorded_filters_are_what_training_gives():
    visit = lesson()
    assert trained(visit, "filters", OUR_SEED).run.now.knobs == visit.album.our_filters


def test_the_plain_network_copes_with_moves_that_it_was_trained_on():
    visit = lesson()
    album = visit.album
    visit.dense.point = lambda n: (Array(album.ink([n], n % 5), (28, 28)), album.labels[n])
    print(marks := trained(visit, "dense").marks)
    assert all(86 < mark < 93 for mark in marks.values())
