import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Level


@pytest.mark.parametrize(
    ("seed", "shown"), [(1163, "**4.95**: the red zone"), (1586, "**4.99**: the red zone")]
)
def test_m_is_never_rounded_into_another_zone(seed, shown):
    assert shown in " ".join(deal("m-ratio", Level.INTERMEDIATE, seed, "m").working)
