"""Part 5's claims, each of which nine of its first ten starts must show."""

import pytest

from harness.assistant_claims import CLAIMS
from harness.assistant_page import Visit


@pytest.mark.parametrize("claims", CLAIMS)
def test_nine_starts_in_ten(claims):
    found = [claims(Visit(seed=seed)) for seed in range(10)]
    misses = {claim: [n for n, each in enumerate(found) if not each[claim]] for claim in found[0]}
    print(misses)
    assert {claim: seeds for claim, seeds in misses.items() if len(seeds) > 1} == {}
